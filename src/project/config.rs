//! A guard's options, with their defaults filled in.

use std::rc::Rc;

use crate::disk::{Following, Listing, Separator};
use crate::error::Error;
use crate::glob::Case;
use crate::matching::RuleSet;
use crate::paths::{Absolute, Platform};
use crate::rules::pattern::escape;
use crate::rules::{Location, Syntax};
use crate::text::unicode::same_when_folded;

pub const AGENTSIGNORE: &str = ".agentsignore";
pub const GITIGNORE: &str = ".gitignore";

#[derive(Default)]
pub struct GuardOptions {
    pub cwd: Option<String>,
    pub ceiling: Option<String>,
    pub ignore_vcs: Option<bool>,
    pub ignore_case: Option<bool>,
    pub platform: Option<Platform>,
    pub home: Option<String>,
    pub inherit: Option<bool>,
    pub file_names: Option<Vec<String>>,
    /// Outside these directories everything is refused.
    pub roots: Option<Vec<String>>,
    /// A leading `/` in what is asked means `cwd`, and all outside `cwd` is refused.
    pub virtual_root: Option<bool>,
    pub host_cwd: Option<String>,
    /// The host answers `Question::IgnoresCase`.
    pub host_probes_case: Option<bool>,
    /// The host answers `Question::IsReal`.
    pub host_tells_real: Option<bool>,
}

pub struct Config {
    pub platform: Platform,
    pub separator: Separator,
    pub case: Case,
    /// As spelled, perhaps through links.
    pub cwd: Absolute,
    pub ceiling: Option<Absolute>,
    pub home: Option<Absolute>,
    pub roots: Option<Vec<Absolute>>,
    pub virtual_root: bool,
    pub ignore_vcs: bool,
    pub inherit: bool,
    pub asks_if_real: bool,
    pub file_names: Vec<String>,
    /// Hides every file that has one of `file_names`.
    pub own_names: Rc<RuleSet>,
    pub extra_rules: Option<Rc<RuleSet>>,
}

impl Config {
    pub fn new(options: &GuardOptions, extra_rules: Option<&[u8]>) -> Result<Self, Error> {
        let host_cwd = options.host_cwd.as_deref().unwrap_or("/");
        let is_absolute = |cwd: &&str| cwd.starts_with('/') || Platform::of(cwd) == Platform::Windows;
        let given_cwd = options.cwd.as_deref().filter(is_absolute);
        let platform =
            options.platform.or(given_cwd.map(Platform::of)).unwrap_or(match Platform::of(host_cwd) {
                Platform::Windows => Platform::Windows,
                _ => Platform::Unknown,
            });
        let model = options.host_cwd.as_deref().or(given_cwd).unwrap_or("/");
        let uses_backslashes = platform == Platform::Windows
            && (Platform::of(model) == Platform::Windows || model.starts_with("//"));

        let base = Absolute::parse(host_cwd, platform).map_err(|error| error.about("the host's cwd"))?;
        let cwd =
            base.join(options.cwd.as_deref().unwrap_or("."), platform).map_err(|error| error.about("cwd"))?;
        let place =
            |option: &str, path: &String| cwd.join(path, platform).map_err(|error| error.about(option));
        let home = options.home.as_ref().map(|path| place("home", path)).transpose()?;
        let ceiling = options.ceiling.as_ref().map(|path| place("ceiling", path)).transpose()?;

        let file_names = options.file_names.clone().unwrap_or_else(|| vec![AGENTSIGNORE.to_owned()]);
        if let Some(name) = file_names.iter().find(|name| !Listing::can_hold(name)) {
            return Err(Error::invalid_path(format!("fileNames: \"{name}\" is not a file's name")));
        }
        let location = Location {
            directories: vec![cwd.clone().without_dots().with_slashes()],
            home: home.as_ref().map(Absolute::with_slashes),
        };
        let extra_rules =
            extra_rules.map(|bytes| RuleSet::compile(bytes, Syntax::Agentsignore, &location)).transpose();
        let probes = options.ignore_case.is_none() && options.host_probes_case == Some(true);
        Ok(Self {
            platform,
            separator: if uses_backslashes { Separator::Backslash } else { Separator::Slash },
            case: if probes { Case::Unprobed } else { Case::from_option(options.ignore_case) },
            ceiling: ceiling.map(Absolute::without_dots),
            home,
            virtual_root: options.virtual_root.unwrap_or(false),
            roots: options
                .roots
                .as_ref()
                .map(|roots| roots.iter().map(|path| place("roots", path)).collect())
                .transpose()?,
            cwd,
            ignore_vcs: options.ignore_vcs.unwrap_or(true),
            inherit: options.inherit.unwrap_or(false),
            // To answer, the host looks above any ceiling.
            asks_if_real: options.host_tells_real == Some(true) && options.ceiling.is_none(),
            own_names: Rc::new(RuleSet::built_in(file_names.iter().map(|name| escape(name)))),
            file_names,
            extra_rules: extra_rules.map_err(|error| error.about("cannot read extraRules"))?.map(Rc::new),
        })
    }

    /// How a path from the agent is followed.
    pub fn following(&self) -> Following {
        let follows_twins = self.case == Case::Insensitive
            || self.case == Case::Unknown && self.platform == Platform::Windows;
        Following { platform: self.platform, follows_twins, trusts_short_names: false, splits_targets: false }
    }

    /// How a path from the host or the project's owner is followed.
    pub fn trusting(&self) -> Following {
        Following { trusts_short_names: true, ..self.following() }
    }

    /// Whether a name is that of the ignore files, or could be on this disk.
    pub fn is_ignore_file_name(&self, name: &str) -> bool {
        self.file_names.iter().any(|known| self.may_be_same_name(name, known))
    }

    pub fn may_be_same_name(&self, one: &str, other: &str) -> bool {
        one == other || self.case != Case::Sensitive && same_when_folded(one, other)
    }
}
