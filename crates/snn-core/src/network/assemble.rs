//! Builds a network from a scene, keeping what it can of the network that ran before.
//! A new network is the edit of an empty one.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Network;
use super::channel;
use super::identity::{self, Candidate};
use super::plan::Plan;
use super::population::Cells;
use super::projection::Pathway;
use crate::scene::{Scene, ValidScene};
use crate::time::Requested;
use crate::{Error, Result};

/// Checks a scene, and that there is memory for it: running out later would end the program.
pub(super) fn admit(scene: Scene) -> Result<Arc<ValidScene>> {
    const WORTH_ASKING: f64 = 50e6;
    let scene = ValidScene::new(scene)?;
    let bytes = scene.size.bytes;
    if bytes > WORTH_ASKING {
        let mut room = Vec::<u8>::new();
        room.try_reserve_exact(bytes as usize).map_err(|_| {
            let megabytes = (bytes / 1e6).ceil();
            Error::new("scene", format!("needs {megabytes} MB, which is more than is free"))
        })?;
        std::hint::black_box(&room);
    }
    Ok(Arc::new(scene))
}

impl Network {
    pub(super) fn start(scene: Arc<ValidScene>) -> Self {
        let mut network = Self {
            scene: Arc::clone(&scene),
            populations: Vec::new(),
            projections: Vec::new(),
            sensors: Vec::new(),
            now: 0,
            requested: Requested::default(),
        };
        network.adopt(scene);
        network
    }

    pub(super) fn restart(&mut self, scene: Arc<ValidScene>) {
        // Free the old network first, so that the two never need memory together.
        self.populations.clear();
        self.projections.clear();
        *self = Self::start(scene);
    }

    pub(super) fn adopt(&mut self, scene: Arc<ValidScene>) {
        let before = std::mem::replace(&mut self.scene, scene);
        self.adopt_populations(&before);
        self.adopt_projections(&before);
        self.attach_probes();
    }

    fn adopt_populations(&mut self, before: &ValidScene) {
        let scene = &self.scene;
        let identities = before.populations.iter().map(|population| population.identity());
        let mut old: BTreeMap<&str, Cells> = identities.zip(self.populations.drain(..)).collect();

        let mut incoming = vec![Vec::new(); scene.populations.len()];
        for (projection, &[_, to]) in scene.projections.iter().zip(&scene.ends) {
            incoming[to].push(projection.synapse);
        }
        let mut first = 0;
        for (population, incoming) in scene.populations.iter().zip(incoming) {
            let old = old.remove(population.identity());
            self.populations.push(Cells::new(scene, population, incoming, first, self.now, old));
            first += population.size;
        }
    }

    fn adopt_projections(&mut self, before: &ValidScene) {
        let plans: Vec<Plan> = Plan::all(&self.scene).collect();
        let old_plans: Vec<Plan> = Plan::all(before).collect();
        let candidates: Vec<Candidate> = plans.iter().map(Plan::candidate).collect();
        let identities: Vec<_> = self.projections.iter().map(|old| &old.identity).collect();
        let matches = identity::assign(&identities, &candidates, |old, new| {
            old_plans[old].projection == plans[new].projection
        });

        let mut old: Vec<Option<Pathway>> = self.projections.drain(..).map(Some).collect();
        for (plan, (identity, earlier)) in plans.iter().zip(matches) {
            let earlier = earlier.and_then(|index| Some((old[index].take()?, &old_plans[index])));
            let channel = channel::position(
                &self.populations[plan.ends[1]].channels,
                Some(plan.projection.synapse),
            );
            self.projections.push(Pathway::new(plan, identity, channel, earlier));
        }
    }
}
