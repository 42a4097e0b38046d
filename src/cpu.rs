//! Picks the processor's instruction set at run time, so that a plain `cargo install` is fast.
//!
//! `#[target_feature]` reaches only the code that is inlined into the function that carries it.
//! So hot code is generic over a zero-sized [`Cpu`] token, wraps its body in [`Cpu::run`] with an
//! `#[inline(always)]` closure, and calls only `#[inline(always)]` helpers. A recursive function
//! calls `run` again at each level.

use std::sync::OnceLock;

/// Proof that the processor has an instruction set.
pub trait Cpu: Copy + Send + Sync + 'static {
    /// Whether POPCNT, BMI1, BMI2, FMA and AVX2 may be used.
    const AVX2: bool;

    /// Runs `work` compiled for this instruction set.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// Packs the bits of `bits` that `mask` selects at the low end.
    fn pext(self, bits: u32, mask: u32) -> u32;

    /// Spreads the low bits of `bits` over the set bits of `mask`.
    fn pdep(self, bits: u32, mask: u32) -> u32;
}

/// What every processor can do.
#[derive(Clone, Copy, Debug)]
pub struct Baseline;

impl Cpu for Baseline {
    const AVX2: bool = false;

    #[inline]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn pext(self, bits: u32, mask: u32) -> u32 {
        let (mut left, mut packed) = (bits & mask, 0);
        while left != 0 {
            let below = !left & (left - 1);
            packed |= 1 << (mask & below).count_ones();
            left &= left - 1;
        }
        packed
    }

    #[inline(always)]
    fn pdep(self, mut bits: u32, mut mask: u32) -> u32 {
        let mut spread = 0;
        while mask != 0 {
            spread |= mask & mask.wrapping_neg() & (bits & 1).wrapping_neg();
            mask &= mask - 1;
            bits >>= 1;
        }
        spread
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{_pdep_u32, _pext_u32};

    /// An x86-64 processor with AVX2 and the bit instructions of the same generation.
    #[derive(Clone, Copy, Debug)]
    pub struct Avx2(());

    impl Avx2 {
        pub(super) fn detect() -> Option<Self> {
            (is_x86_feature_detected!("popcnt")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("fma")
                && is_x86_feature_detected!("avx2"))
            .then_some(Self(()))
        }
    }

    #[target_feature(enable = "popcnt,bmi1,bmi2,fma,avx2")]
    fn with_features<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    impl super::Cpu for Avx2 {
        const AVX2: bool = true;

        #[inline(always)]
        fn run<R>(self, work: impl FnOnce() -> R) -> R {
            // SAFETY: only `detect` makes this token, and only when the features are present.
            unsafe { with_features(work) }
        }

        #[inline(always)]
        fn pext(self, bits: u32, mask: u32) -> u32 {
            // SAFETY: the token proves BMI2.
            unsafe { _pext_u32(bits, mask) }
        }

        #[inline(always)]
        fn pdep(self, bits: u32, mask: u32) -> u32 {
            // SAFETY: the token proves BMI2.
            unsafe { _pdep_u32(bits, mask) }
        }
    }
}

/// The instruction sets that moara is compiled for.
#[derive(Clone, Copy, Debug)]
pub enum Level {
    Baseline(Baseline),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
}

/// The best instruction set at hand. `MOARA_CPU=baseline` forces the portable one.
pub fn level() -> Level {
    static LEVEL: OnceLock<Level> = OnceLock::new();
    *LEVEL.get_or_init(|| {
        #[cfg(target_arch = "x86_64")]
        if std::env::var_os("MOARA_CPU").is_none_or(|name| name != "baseline")
            && let Some(cpu) = x86::Avx2::detect()
        {
            return Level::Avx2(cpu);
        }
        Level::Baseline(Baseline)
    })
}

/// Evaluates `$body` with `$cpu` bound to the best [`Cpu`] token.
macro_rules! with_cpu {
    ($cpu:ident => $body:expr) => {
        match $crate::cpu::level() {
            $crate::cpu::Level::Baseline($cpu) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::Level::Avx2($cpu) => $body,
        }
    };
}
pub(crate) use with_cpu;

/// Hints that the memory at `address` will be read soon.
#[inline(always)]
pub fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch never faults, whatever the address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_packs_bits_alike() {
        assert_eq!(Baseline.pext(0b1010_0110, 0b1111_0010), 0b10101);
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let (bits, mask) = (rng.u32(..), rng.u32(..));
            let best = with_cpu!(cpu => (cpu.pext(bits, mask), cpu.pdep(bits, mask)));
            assert_eq!(best, (Baseline.pext(bits, mask), Baseline.pdep(bits, mask)));
        }
    }
}
