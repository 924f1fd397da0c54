//! How many threads long jobs may start.

/// What one thread takes of a capped address space: its stack, and the allocator's arena for it.
const BYTES_EACH: u64 = 256 << 20;

/// Under a cap on memory, a thread for every core of a large machine could not even start.
pub fn fit_in_memory() {
    let limits = std::fs::read_to_string("/proc/self/limits").unwrap_or_default();
    let cap = limits.lines().find_map(|line| {
        line.strip_prefix("Max address space")?.split_whitespace().next()?.parse::<u64>().ok()
    });
    let Some(most) = cap.and_then(|cap| usize::try_from(cap / BYTES_EACH).ok()) else { return };
    let asked = std::env::var("RAYON_NUM_THREADS").ok().and_then(|threads| threads.parse().ok());
    let wanted = asked
        .filter(|&threads| threads > 0)
        .or_else(|| Some(std::thread::available_parallelism().ok()?.get()));
    if wanted.is_some_and(|wanted: usize| wanted > most) {
        // It fails only if there is already a pool, or no room for even these.
        let _ = rayon::ThreadPoolBuilder::new().num_threads(most.max(1)).build_global();
    }
}
