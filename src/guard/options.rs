//! A guard's options, with their defaults filled in.

use std::rc::Rc;

use crate::disk::{Absolute, Listing, Manner, Style};
use crate::error::Error;
use crate::glob::Case;
use crate::matching::RuleSet;
use crate::paths::{Platform, Spelling};
use crate::rules::pattern::escape;
use crate::rules::{Rules, Syntax};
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
    pub host_cwd: Option<String>,
    /// The host answers `Question::IgnoresCase`.
    pub host_probes_case: Option<bool>,
    /// The host answers `Question::IsReal`.
    pub host_tells_real: Option<bool>,
}

pub struct Config {
    pub platform: Platform,
    pub style: Style,
    pub case: Case,
    /// As spelled, perhaps through links.
    pub cwd: Absolute,
    pub ceiling: Option<Absolute>,
    pub home: Option<Absolute>,
    pub roots: Option<Vec<Absolute>>,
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

        let (volume, names) =
            Spelling::parse_absolute(host_cwd, platform).map_err(|error| error.about("the host's cwd"))?;
        let base = Absolute { volume, names: names.into_iter().map(str::to_owned).collect() };
        let cwd = join(&base, options.cwd.as_deref().unwrap_or("."), platform)
            .map_err(|error| error.about("cwd"))?;
        let place =
            |option: &str, path: &String| join(&cwd, path, platform).map_err(|error| error.about(option));

        let file_names = options.file_names.clone().unwrap_or_else(|| vec![AGENTSIGNORE.to_owned()]);
        if let Some(name) = file_names.iter().find(|name| !Listing::can_hold(name)) {
            return Err(Error::invalid_path(format!("fileNames: \"{name}\" is not a file's name")));
        }
        let extra_rules = extra_rules.map(|bytes| Rules::parse(bytes, Syntax::Agentsignore)).transpose();
        let probes = options.ignore_case.is_none() && options.host_probes_case == Some(true);
        Ok(Self {
            platform,
            style: if uses_backslashes { Style::Backslashes } else { Style::Slashes },
            case: if probes { Case::Unprobed } else { Case::from_option(options.ignore_case) },
            ceiling: options.ceiling.as_ref().map(|path| place("ceiling", path)).transpose()?,
            home: options.home.as_ref().map(|path| place("home", path)).transpose()?,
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
            extra_rules: extra_rules
                .map_err(|error| error.about("cannot read extraRules"))?
                .map(RuleSet::new)
                .map(Rc::new),
        })
    }

    /// How a path from the agent is followed.
    pub fn manner(&self) -> Manner {
        let follows_twins = self.case == Case::Insensitive
            || self.case == Case::Unknown && self.platform == Platform::Windows;
        Manner { platform: self.platform, follows_twins, trusts_short_names: false, splits_targets: false }
    }

    /// How a path from the host is followed.
    pub fn trusting_manner(&self) -> Manner {
        Manner { trusts_short_names: true, ..self.manner() }
    }

    pub fn may_hold_rules(&self, name: &str) -> bool {
        // Folding is slow. A name that this misses is refused as unreadable, should it ever be needed.
        let is_it = |known: &str| {
            name.len() >= known.len()
                && (name.is_ascii() || name.as_bytes()[0] == known.as_bytes()[0])
                && same_when_folded(name, known)
        };
        self.file_names.iter().map(String::as_str).chain([GITIGNORE, "exclude"]).any(is_it)
    }
}

fn join(base: &Absolute, path: &str, platform: Platform) -> Result<Absolute, Error> {
    if path.contains('\0') {
        return Err(Error::invalid_path("it has a NUL"));
    }
    let spelling = Spelling::parse(path, platform)?;
    let volume = spelling.start.volume().unwrap_or(&base.volume).to_owned();
    let continues = spelling.start.is_relative() && volume.eq_ignore_ascii_case(&base.volume);
    let above = base.names.iter().map(String::as_str).filter(|_| continues);
    Ok(Absolute { volume, names: above.chain(spelling.names).map(str::to_owned).collect() })
}
