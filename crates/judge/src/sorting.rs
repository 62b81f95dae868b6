//! One sort for lists of every type. The standard library's is compiled anew for each, which is slow.

use std::cmp::Ordering;

/// Stable, and asks for each key once.
pub(crate) fn sorted_by<T, K: Ord>(items: Vec<T>, key: impl Fn(&T) -> K) -> Vec<T> {
    let keys: Vec<K> = items.iter().map(key).collect();
    let mut items: Vec<_> = items.into_iter().map(Some).collect();
    let order = order(keys.len(), &|a, b| keys[a].cmp(&keys[b]));
    order.into_iter().filter_map(|index| items[index].take()).collect()
}

fn order(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..len).collect();
    order.sort_by(|&a, &b| compare(a, b));
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_standard_sort() {
        for len in 0..100u32 {
            let mut items: Vec<_> = (0..len).map(|at| (at * at * 31 + len) % 101).collect();
            let sorted = sorted_by(items.clone(), |item| item % 7);
            items.sort_by_key(|item| item % 7);
            assert_eq!(sorted, items);
        }
    }
}
