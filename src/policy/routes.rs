//! Each way in which some program may follow a spelled path.

use crate::disk::{Following, NodeId, Route, resolve};
use crate::glob::Case;
use crate::paths::{Absolute, Platform, Spelling, Start};
use crate::project::Project;

/// Adds the routes of one reading of a path. The first that is added is the one that the system takes.
///
/// `here` is the real directory that a relative path starts in. `may_mean_home` is for a path that starts with
/// `~`, which `./~` does not.
pub async fn add_routes(
    routes: &mut Vec<Route>,
    project: &Project,
    here: NodeId,
    reading: &Spelling<'_>,
    may_mean_home: bool,
) {
    let config = &project.config;
    for (start, names) in starts(project, here, reading, may_mean_home) {
        let mut following = config.following();
        loop {
            let first = routes.len();
            routes.push(resolve(&project.disk, start, &names, following).await);
            if routes[first].passed_twin && config.case != Case::Sensitive {
                let twins = Following { follows_twins: true, ..following };
                routes.push(resolve(&project.disk, start, &names, twins).await);
            }
            let mut links = routes[first..].iter().flat_map(|route| &route.links);
            let may_split =
                config.platform == Platform::Unknown && links.any(|(_, target)| target.contains('\\'));
            if std::mem::replace(&mut following.splits_targets, true) || !may_split {
                break;
            }
        }
    }
}

/// Each real directory that the reading may be followed from, with the names to follow.
fn starts<'a>(
    project: &'a Project,
    here: NodeId,
    reading: &Spelling<'a>,
    may_mean_home: bool,
) -> Vec<(NodeId, Vec<&'a str>)> {
    let (disk, config) = (&project.disk, &project.config);
    let below = |directory: &'a Absolute, names: &[&'a str]| {
        let names = directory.names.iter().map(String::as_str).chain(names.iter().copied());
        (disk.volume(&directory.volume), names.collect::<Vec<_>>())
    };
    let mut starts = Vec::with_capacity(1);
    // `link/../x` is one file to the kernel and another to `path.resolve`, whose way is also Windows's.
    let mut add_both_ways = |(start, names): (NodeId, Vec<&'a str>)| {
        let lexical = names.contains(&"..").then(|| {
            let (above, names) = Spelling::without_dots(names.iter().copied());
            (disk.upwards(start).take(above + 1).last().unwrap_or(start), names)
        });
        let mut ways = [Some((start, names)), lexical];
        if config.platform == Platform::Windows {
            ways.reverse();
        }
        starts.extend(ways.into_iter().flatten());
    };
    if let Some(home) = config.home.as_ref().filter(|_| may_mean_home && reading.names.first() == Some(&"~"))
    {
        add_both_ways(below(home, &reading.names[1..]));
    }
    let is_virtual = config.virtual_root && reading.start == Start::Top;
    add_both_ways((
        if is_virtual { project.cwd } else { disk.start(&reading.start, here) },
        reading.names.clone(),
    ));
    // `path.resolve` climbs out of `cwd` as it was spelled.
    if project.is_cwd_linked
        && here == project.cwd
        && reading.start == Start::Here
        && reading.names.contains(&"..")
    {
        let (volume, names) = below(&config.cwd, &reading.names);
        starts.push((volume, Spelling::without_dots(names).1));
    }
    starts
}
