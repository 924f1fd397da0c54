//! Means of scores, with their standard errors.

/// The normal quantile of a 95% interval.
const Z: f64 = 1.959_964;

/// Some observations.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Sample {
    pub count: f64,
    sum: f64,
    squares: f64,
}

impl Sample {
    pub fn add(&mut self, value: f64) {
        *self =
            Self { count: self.count + 1.0, sum: self.sum + value, squares: self.squares + value * value };
    }

    /// What is left when some of the observations are taken out.
    pub fn without(self, part: Self) -> Self {
        Self {
            count: self.count - part.count,
            sum: self.sum - part.sum,
            squares: self.squares - part.squares,
        }
    }

    pub fn mean(self) -> f64 {
        self.sum / self.count.max(1.0)
    }

    /// The variance of the mean. Two made-up `extremes` are counted in it, as Agresti and Caffo do, so that a
    /// few like results are not taken for certainty.
    fn variance(mut self, extremes: [f64; 2]) -> f64 {
        let observed = self.count.max(1.0);
        extremes.into_iter().for_each(|extreme| self.add(extreme));
        (self.squares - self.sum * self.mean()).max(0.0) / (self.count - 1.0) / observed
    }
}

/// A difference between two shares of games won.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Estimate {
    pub value: f64,
    pub error: f64,
}

impl Estimate {
    /// From paired differences, each from -1 to 1.
    pub fn paired(differences: Sample) -> Self {
        Self { value: differences.mean(), error: differences.variance([-0.5, 0.5]).sqrt() }
    }

    /// From independent scores, each from 0 to 1. With none on one side, nothing is known.
    pub fn between(with: Sample, without: Sample) -> Self {
        if with.count == 0.0 || without.count == 0.0 {
            return Self { value: 0.0, error: 1.0 };
        }
        let variance = with.variance([0.0, 1.0]) + without.variance([0.0, 1.0]);
        Self { value: with.mean() - without.mean(), error: variance.sqrt() }
    }

    /// The 95% interval.
    pub fn interval(self) -> [f64; 2] {
        [-Z, Z].map(|z| (self.value + z * self.error).clamp(-1.0, 1.0))
    }

    /// Whether it is surely further than `margin` from 0, when it is one of so many `tests`. By Bonferroni's
    /// correction, the chance of any false alarm among them is under 5%.
    pub fn exceeds(self, margin: f64, tests: usize) -> bool {
        let z = (self.value.abs() - margin) / self.error;
        z > 0.0 && libm::erfc(z / std::f64::consts::SQRT_2) * (tests as f64) < 0.05
    }

    /// How many times the observations would show a true difference of this size, four times in five.
    pub fn observations_to_show(self, size: f64) -> f64 {
        const Z_POWER: f64 = 0.841_621;
        ((Z + Z_POWER) * self.error / size).powi(2)
    }
}
