//! Each way in which some program may follow a spelled path.

use super::project::Project;
use super::session::Session;
use crate::disk::{Absolute, Manner, NodeId, Route, Waiting};
use crate::glob::Case;
use crate::paths::{Platform, Spelling, Start};

impl Session {
    /// The first route that is added is the one that the system itself takes.
    pub(super) fn add_routes(
        &mut self,
        routes: &mut Vec<Route>,
        project: &Project,
        here: NodeId,
        reading: &Spelling,
        may_mean_home: bool,
    ) -> Result<(), Waiting> {
        let guard = self.guard.clone();
        let config = &guard.config;
        if let Some(home) =
            config.home.as_ref().filter(|_| may_mean_home && reading.names.first() == Some(&"~"))
        {
            let (volume, names) = self.below(here, home, &reading.names[1..]);
            self.add_both_ways(routes, volume, &names)?;
        }
        let start = self.disk.start(&reading.start, here);
        self.add_both_ways(routes, start, &reading.names)?;
        // `path.resolve` climbs out of `cwd` as it was spelled.
        if project.is_cwd_linked && reading.start == Start::Here && reading.names.contains(&"..") {
            let (volume, names) = self.below(here, &config.cwd, &reading.names);
            self.add_route(routes, volume, &Spelling::without_dots(names).1)?;
        }
        Ok(())
    }

    fn below<'a>(
        &mut self,
        here: NodeId,
        directory: &'a Absolute,
        names: &[&'a str],
    ) -> (NodeId, Vec<&'a str>) {
        let volume = self.disk.volume(self.disk.top_of(here), &directory.volume);
        (volume, directory.names.iter().map(String::as_str).chain(names.iter().copied()).collect())
    }

    /// `link/../x` is one file to the kernel and another to `path.resolve`, whose way is also Windows's.
    fn add_both_ways(
        &mut self,
        routes: &mut Vec<Route>,
        start: NodeId,
        names: &[&str],
    ) -> Result<(), Waiting> {
        if !names.contains(&"..") {
            return self.add_route(routes, start, names);
        }
        let (above, lexical) = Spelling::without_dots(names.iter().copied());
        let lexical_start = self.disk.upwards(start).take(above + 1).last().unwrap_or(start);
        let mut ways = [(start, names), (lexical_start, &lexical[..])];
        if self.guard.config.platform == Platform::Windows {
            ways.reverse();
        }
        ways.into_iter().try_for_each(|(start, names)| self.add_route(routes, start, names))
    }

    fn add_route(&mut self, routes: &mut Vec<Route>, start: NodeId, names: &[&str]) -> Result<(), Waiting> {
        let config = &self.guard.config;
        let first = routes.len();
        for splits_targets in [false, true] {
            let manner = Manner { splits_targets, ..config.manner() };
            let route = self.disk.resolve(start, names, manner)?;
            let may_be_twin = route.passed_twin && config.case != Case::Sensitive;
            routes.push(route);
            if may_be_twin {
                routes.push(self.disk.resolve(start, names, Manner { follows_twins: true, ..manner })?);
            }
            let mut links = routes[first..].iter().flat_map(|route| &route.links);
            if config.platform != Platform::Unknown || !links.any(|(_, target)| target.contains('\\')) {
                break;
            }
        }
        Ok(())
    }
}
