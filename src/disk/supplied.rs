//! A layout as a disk: a key that leads through a link stands for the place that it leads to.

use std::cell::RefCell;
use std::rc::Rc;

use super::facts::Kind;
use super::known::{Disk, Separator};
use super::layout::{Item, Layout, LayoutChange};
use super::resolve::{Following, resolve};
use super::tree::{NodeId, TOP};
use crate::error::Error;
use crate::paths::{Absolute, Spelling};
use crate::waiting::at_once;

pub struct SuppliedDisk {
    written: Rc<RefCell<Layout>>,
    /// The same object, unless keys lead through links.
    real: Rc<RefCell<Layout>>,
}

impl SuppliedDisk {
    pub fn new(layout: Layout) -> Self {
        let written = Rc::new(RefCell::new(layout));
        Self { real: written.clone(), written }
    }

    pub fn layout(&self) -> Rc<RefCell<Layout>> {
        self.real.clone()
    }

    /// Every key that is in effect. A new layout of these is the same as this one.
    pub fn keys(&self) -> Vec<(String, Item)> {
        self.written.borrow().keys()
    }

    /// Costs in step with the change, unless keys lead through links: then all are laid out anew.
    pub fn apply(&mut self, change: LayoutChange, cwd: &Absolute, following: Following) -> Result<(), Error> {
        self.written.borrow_mut().apply(change, cwd, following.platform)?;
        let disk = Disk::new(Separator::Backslash, Some(self.written.clone()), None);
        let land = |start, names: &[&str]| {
            let route = at_once(resolve(&disk, start, names, following));
            route.failure.map_or(Ok(route.landing), |failure| Err(failure.into_error()))
        };
        let names: Vec<&str> = cwd.names.iter().map(String::as_str).collect();
        let real_cwd =
            disk.absolute(land(disk.volume(&cwd.volume), &names).map_err(|error| error.about("cwd"))?);
        let written = self.written.borrow();
        if !written.has_keys_below_links() && real_cwd == cwd.clone().without_dots() {
            self.real = self.written.clone();
            return Ok(());
        }

        let mut real = written.emptied();
        let cwd = real.place(&real_cwd);
        real.keep_directory(cwd);
        // Each directory as written, with its real place in the new layout and on `disk`.
        let mut pending: Vec<(NodeId, NodeId, NodeId)> = Vec::new();
        for volume in written.children(TOP) {
            let name = written.name(volume);
            pending.push((volume, real.child(TOP, name), disk.volume(name)));
        }
        while let Some((directory, place, on_disk)) = pending.pop() {
            for child in written.children(directory) {
                let (name, item) = (written.name(child), written.item(child));
                let node = real.child(place, name);
                if item.is_some() && (real.item(node).is_none() || written.kind(child) == Kind::Symlink) {
                    real.set(node, item.cloned());
                }
                match (item, written.children(child).next()) {
                    (_, None) => {}
                    (Some(Item::Link(target)), _) => {
                        let about = |error: Error| error.about(&format!("the layout's link \"{name}\""));
                        let target = Spelling::parse(target, following.platform).map_err(about)?;
                        let landing =
                            land(disk.start(&target.start, on_disk), &target.names).map_err(about)?;
                        pending.push((child, real.place(&disk.absolute(landing)), landing));
                    }
                    _ => pending.push((child, node, disk.child(on_disk, name))),
                }
            }
        }
        self.real = Rc::new(RefCell::new(real));
        Ok(())
    }
}
