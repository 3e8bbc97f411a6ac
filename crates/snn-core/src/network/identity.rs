//! Recognises projections and inputs in an edited scene.
//!
//! One with an `id` is known by it. The others form families, such as the projections from `a`
//! to `b`. Within a family unchanged members are recognised first, so that removing one does not
//! pass its identity to the next; the rest pair up in order.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// What something is known by through edits. It also names its random streams.
#[derive(Debug, Clone)]
pub(super) struct Identity {
    pub name: String,
    /// Set if the name was derived.
    family: Option<String>,
}

/// A member of the edited scene.
pub(super) struct Candidate<'a> {
    pub id: Option<&'a str>,
    pub family: String,
}

/// The identities in a new network, from each member's `id` and family.
pub(crate) fn default_identities<'a>(
    members: impl Iterator<Item = (Option<&'a str>, String)>,
) -> Vec<String> {
    let candidates = Vec::from_iter(members.map(|(id, family)| Candidate { id, family }));
    assign(&[], &candidates, |_, _| false).into_iter().map(|(identity, _)| identity.name).collect()
}

/// Gives each candidate its identity and, if it has one, the index of its earlier self.
pub(super) fn assign(
    old: &[&Identity],
    new: &[Candidate],
    unchanged: impl Fn(usize, usize) -> bool,
) -> Vec<(Identity, Option<usize>)> {
    let earlier = recognise(old, new, unchanged);
    let kept = earlier.iter().flatten().map(|&index| old[index].name.as_str());
    let taken: BTreeSet<&str> = new.iter().filter_map(|one| one.id).chain(kept).collect();
    let mut counts = BTreeMap::new();

    let identify = |(candidate, earlier): (&Candidate, Option<usize>)| {
        let identity = match (candidate.id, earlier) {
            (Some(id), _) => Identity { name: id.into(), family: None },
            (None, Some(index)) => old[index].clone(),
            (None, None) => {
                let count = counts.entry(candidate.family.clone()).or_insert(0);
                derive(&candidate.family, count, &taken)
            }
        };
        (identity, earlier)
    };
    new.iter().zip(earlier).map(identify).collect()
}

fn recognise(
    old: &[&Identity],
    new: &[Candidate],
    unchanged: impl Fn(usize, usize) -> bool,
) -> Vec<Option<usize>> {
    let mut unclaimed: BTreeMap<&str, usize> =
        old.iter().enumerate().map(|(index, one)| (one.name.as_str(), index)).collect();
    let mut earlier: Vec<_> = new.iter().map(|one| unclaimed.remove(one.id?)).collect();

    let mut families: BTreeMap<&str, VecDeque<usize>> = BTreeMap::new();
    for (index, one) in old.iter().enumerate() {
        if let Some(family) = one.family.as_ref().filter(|_| unclaimed.contains_key(&*one.name)) {
            families.entry(family).or_default().push_back(index);
        }
    }
    for must_be_unchanged in [true, false] {
        for (index, candidate) in new.iter().enumerate() {
            if candidate.id.is_none()
                && earlier[index].is_none()
                && let Some(family) = families.get_mut(candidate.family.as_str())
            {
                let at = family.iter().position(|&old| !must_be_unchanged || unchanged(old, index));
                earlier[index] = at.and_then(|at| family.remove(at));
            }
        }
    }
    earlier
}

/// The family's next free name: `a->b`, `a->b#2` and so on.
fn derive(family: &str, count: &mut u32, taken: &BTreeSet<&str>) -> Identity {
    loop {
        *count += 1;
        let name = if *count == 1 { family.into() } else { format!("{family}#{count}") };
        if !taken.contains(name.as_str()) {
            return Identity { name, family: Some(family.into()) };
        }
    }
}
