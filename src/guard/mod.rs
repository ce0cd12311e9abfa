//! A project's ignore files and a path's names → a verdict.
//!
//! A [`Guard`] lives long and keeps only compiled rules. Each call gets a [`Session`], which gathers facts
//! about the disk and is dropped with them. Every `Session` method that returns a `Step` is to be called
//! again, once the host has answered, until it no longer waits.

mod check;
mod entries;
mod explain;
mod filter;
mod foresight;
mod gitignores;
mod ignore_files;
mod inventory;
mod judge;
mod memory;
mod options;
mod project;
mod relocation;
mod routes;
mod scope;
mod secrets;
mod session;
mod traversal;
mod walk;

use std::cell::RefCell;
use std::rc::Rc;

pub use check::{Operation, Verdict};
pub use entries::Visibility;
pub use explain::{Explanation, HiddenPath, Link};
pub use filter::{Classes, Filter};
pub use inventory::Inventory;
pub use options::GuardOptions;
pub use relocation::Relocation;
pub use session::Session;
pub use walk::{Tree, Walk, WalkOptions};

use crate::disk::{Layout, LayoutKeys};
use crate::error::Error;
use memory::Memory;
use options::Config;

pub struct Guard {
    config: Config,
    layout: Option<Rc<Layout>>,
    memory: RefCell<Memory>,
}

impl Guard {
    /// A guard whose sessions ask a host.
    pub fn on_host(options: &GuardOptions, extra_rules: Option<&[u8]>) -> Result<Rc<Self>, Error> {
        Ok(Rc::new(Self {
            config: Config::new(options, extra_rules)?,
            layout: None,
            memory: RefCell::default(),
        }))
    }

    /// A guard whose sessions never wait. `read` gives the contents of a file by its place in the keys.
    pub fn on_layout(
        options: &GuardOptions,
        extra_rules: Option<&[u8]>,
        keys: &LayoutKeys,
        read: &mut dyn FnMut(usize) -> Vec<u8>,
    ) -> Result<Rc<Self>, Error> {
        let config = Config::new(options, extra_rules)?;
        let layout = Layout::new(
            keys,
            &config.cwd,
            config.trusting_manner(),
            &|name| config.may_hold_rules(name),
            read,
        )?;
        Ok(Rc::new(Self { config, layout: Some(Rc::new(layout)), memory: RefCell::default() }))
    }

    /// The last contents of each ignore file, by path: all that a new guard needs to take this one's place.
    pub fn last_contents(&self) -> Vec<(String, Rc<[u8]>)> {
        self.memory.borrow().last_contents()
    }

    pub fn restore_contents(&self, path: String, bytes: &[u8]) {
        self.memory.borrow_mut().restore(path, bytes);
    }
}
