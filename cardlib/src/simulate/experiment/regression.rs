//! Ridge regression of games' scores on how each game's list differed from the current one.

/// Passes of Gauss-Seidel. The ridge keeps the equations well conditioned.
const PASSES: usize = 60;

/// The features that are not 0, each by its number.
pub(super) type Features = Vec<(usize, f64)>;

/// The normal equations so far.
#[derive(Debug, Clone)]
pub(super) struct Regression {
    /// By feature: how strongly its coefficient is pulled towards 0.
    ridge: Vec<f64>,
    /// XᵀX, row by row.
    products: Vec<f64>,
    /// Xᵀy.
    targets: Vec<f64>,
    /// The sums of the features and of the scores, and the count, of the observations since the last solution.
    sums: Vec<f64>,
    score_sum: f64,
    count: f64,
}

impl Regression {
    pub fn new(ridge: Vec<f64>) -> Self {
        let size = ridge.len();
        let (products, targets, sums) = (vec![0.0; size * size], vec![0.0; size], vec![0.0; size]);
        Self { ridge, products, targets, sums, score_sum: 0.0, count: 0.0 }
    }

    pub fn add(&mut self, features: &Features, score: f64) {
        for &(row, value) in features {
            self.targets[row] += value * score;
            self.sums[row] += value;
            for &(column, other) in features {
                self.products[row * self.ridge.len() + column] += value * other;
            }
        }
        (self.score_sum, self.count) = (self.score_sum + score, self.count + 1.0);
    }

    /// The coefficients. The observations since the last call have an intercept of their own, and all of them
    /// count only `kept` times as much in the next call.
    pub fn solve(&mut self, kept: f64) -> Vec<f64> {
        let (size, count) = (self.ridge.len(), self.count.max(1.0));
        for (row, products) in self.products.chunks_exact_mut(size.max(1)).enumerate() {
            self.targets[row] -= self.sums[row] * self.score_sum / count;
            products
                .iter_mut()
                .zip(&self.sums)
                .for_each(|(product, sum)| *product -= self.sums[row] * sum / count);
        }
        let mut solution = vec![0.0; size];
        for _ in 0..PASSES {
            for (row, products) in self.products.chunks_exact(size.max(1)).enumerate() {
                let fitted: f64 =
                    products.iter().zip(&solution).map(|(product, value)| product * value).sum();
                let left = self.targets[row] - fitted - self.ridge[row] * solution[row];
                solution[row] += left / (products[row] + self.ridge[row]);
            }
        }
        self.products.iter_mut().chain(&mut self.targets).for_each(|sum| *sum *= kept);
        self.sums.fill(0.0);
        (self.score_sum, self.count) = (0.0, 0.0);
        solution
    }
}
