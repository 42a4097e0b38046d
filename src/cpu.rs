//! Picks the processor's instruction set at run time, so that a plain `cargo install` is fast.
//!
//! `#[target_feature]` reaches only the code that is inlined into the function that carries it.
//! So hot code is generic over a [`Cpu`] token, wraps its body in [`Cpu::run`] with an
//! `#[inline(always)]` closure, and calls only `#[inline(always)]` helpers. A recursive function
//! calls `run` again at each level.

use std::ffi::OsString;
use std::sync::OnceLock;

/// Proof that the processor has an instruction set.
pub trait Cpu: Copy + Send + Sync + 'static {
    /// Whether POPCNT, BMI1, BMI2, FMA and AVX2 may be used.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    const AVX2: bool;
    /// Whether AVX-512 may be used too, with BW, DQ, VL and VNNI.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    const AVX512: bool;

    /// This token without AVX-512, for code that gains nothing by another copy of itself.
    fn narrow(self) -> impl Cpu;

    /// Runs `work` compiled for this instruction set.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// Packs the bits of `bits` that `mask` selects at the low end. They must lie in the low 24.
    fn pext(self, bits: u32, mask: u32) -> u32;

    /// Spreads the low bits of `bits` over the set bits of `mask`. They must land in the low 24.
    fn pdep(self, bits: u32, mask: u32) -> u32;
}

/// What every processor can do.
#[derive(Clone, Copy, Debug)]
pub struct Baseline;

impl Cpu for Baseline {
    const AVX2: bool = false;
    const AVX512: bool = false;

    fn narrow(self) -> impl Cpu {
        self
    }

    #[inline]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn pext(self, bits: u32, mask: u32) -> u32 {
        static PACKED: ByteTable = byte_table(true);
        let bits = bits.to_le_bytes();
        let mask = mask.to_le_bytes();
        let part = |byte: usize| u32::from(PACKED[mask[byte] as usize][bits[byte] as usize]);
        part(0) | (part(1) | part(2) << mask[1].count_ones()) << mask[0].count_ones()
    }

    #[inline(always)]
    fn pdep(self, bits: u32, mask: u32) -> u32 {
        static SPREAD: ByteTable = byte_table(false);
        let [low, middle, high, _] = mask.to_le_bytes();
        let part = |mask: u8, bits: u32| u32::from(SPREAD[mask as usize][bits as usize & 255]);
        let rest = bits >> low.count_ones();
        part(low, bits) | part(middle, rest) << 8 | part(high, rest >> middle.count_ones()) << 16
    }
}

/// A result for each byte of mask and of bits. The solver keeps one mask for a whole row of
/// positions, so few lines are in use at a time.
type ByteTable = [[u8; 256]; 256];

/// The table of `pext` or of `pdep`. Each entry follows from that of the mask without its lowest bit.
const fn byte_table(packs: bool) -> ByteTable {
    let mut table = [[0; 256]; 256];
    let mut entry = 256;
    while entry < 256 * 256 {
        let (mask, bits) = (entry / 256, entry % 256);
        table[mask][bits] = match mask % 2 {
            1 => table[mask / 2][bits / 2] << 1 | bits as u8 & 1,
            _ if packs => table[mask / 2][bits / 2],
            _ => table[mask / 2][bits] << 1,
        };
        entry += 1;
    }
    table
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{__cpuid, _pdep_u32, _pext_u32};

    use super::Baseline;

    /// An x86-64 processor with AVX2 and the bit instructions of the same generation, and if
    /// `WIDE`, with AVX-512 and its dot products too.
    #[derive(Clone, Copy, Debug)]
    pub struct Avx<const WIDE: bool> {
        /// A branch on this is always predicted, and spares the program another copy of its code.
        has_fast_pext: bool,
    }

    /// AMD's processors before Zen 3, and Hygon's, run `pext` and `pdep` as microcode, for some
    /// cycles a bit.
    pub fn has_slow_pext(vendor: &[u8], signature: u32) -> bool {
        const ZEN_3_FAMILY: u32 = 0x19;
        let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
        matches!(vendor, b"AuthenticAMD" | b"HygonGenuine") && family < ZEN_3_FAMILY
    }

    fn is_pext_fast() -> bool {
        // SAFETY: every x86-64 processor has CPUID, with these two leaves.
        #[allow(unused_unsafe, reason = "older compilers ask for it")]
        let [name, version] = [0, 1].map(|leaf| unsafe { __cpuid(leaf) });
        let vendor = [name.ebx, name.edx, name.ecx].map(u32::to_le_bytes);
        !has_slow_pext(vendor.as_flattened(), version.eax)
    }

    impl<const WIDE: bool> Avx<WIDE> {
        pub(super) fn detect() -> Option<Self> {
            let has_avx2 = is_x86_feature_detected!("popcnt")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("fma")
                && is_x86_feature_detected!("avx2");
            let has_avx512 = is_x86_feature_detected!("avx512bw")
                && is_x86_feature_detected!("avx512dq")
                && is_x86_feature_detected!("avx512vl")
                && is_x86_feature_detected!("avx512vnni");
            (has_avx2 && (has_avx512 || !WIDE)).then(|| Self {
                has_fast_pext: is_pext_fast(),
            })
        }

        pub(super) fn without_pext(self) -> Self {
            Self {
                has_fast_pext: false,
            }
        }
    }

    #[target_feature(enable = "popcnt,bmi1,bmi2,fma,avx2")]
    fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[target_feature(enable = "popcnt,bmi1,bmi2,fma,avx2,avx512bw,avx512dq,avx512vl,avx512vnni")]
    fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    impl<const WIDE: bool> super::Cpu for Avx<WIDE> {
        const AVX2: bool = true;
        const AVX512: bool = WIDE;

        fn narrow(self) -> impl super::Cpu {
            Avx::<false> {
                has_fast_pext: self.has_fast_pext,
            }
        }

        #[inline(always)]
        fn run<R>(self, work: impl FnOnce() -> R) -> R {
            // SAFETY: only `detect` makes this token, and only when the features are present.
            unsafe {
                if WIDE {
                    with_avx512(work)
                } else {
                    with_avx2(work)
                }
            }
        }

        #[inline(always)]
        fn pext(self, bits: u32, mask: u32) -> u32 {
            if !WIDE && !self.has_fast_pext {
                return Baseline.pext(bits, mask);
            }
            // SAFETY: the token proves BMI2.
            unsafe { _pext_u32(bits, mask) }
        }

        #[inline(always)]
        fn pdep(self, bits: u32, mask: u32) -> u32 {
            if !WIDE && !self.has_fast_pext {
                return Baseline.pdep(bits, mask);
            }
            // SAFETY: the token proves BMI2.
            unsafe { _pdep_u32(bits, mask) }
        }
    }
}

/// The instruction sets that moara is compiled for.
#[derive(Clone, Copy, Debug)]
pub enum Level {
    #[cfg(not(feature = "avx2-only"))]
    Baseline(Baseline),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx<false>),
    #[cfg(all(target_arch = "x86_64", not(feature = "avx2-only")))]
    Avx512(x86::Avx<true>),
}

/// Every instruction set that this processor has, by name, the best last.
pub fn levels() -> Vec<(&'static str, Level)> {
    let levels = [
        #[cfg(not(feature = "avx2-only"))]
        ("baseline", Some(Level::Baseline(Baseline))),
        #[cfg(target_arch = "x86_64")]
        (
            "avx2-no-pext",
            x86::Avx::detect().map(|cpu| Level::Avx2(cpu.without_pext())),
        ),
        #[cfg(target_arch = "x86_64")]
        ("avx2", x86::Avx::detect().map(Level::Avx2)),
        #[cfg(all(target_arch = "x86_64", not(feature = "avx2-only")))]
        ("avx512", x86::Avx::detect().map(Level::Avx512)),
    ];
    let present = |(name, level): (_, Option<_>)| Some((name, level?));
    levels.into_iter().filter_map(present).collect()
}

/// What `MOARA_CPU` may name, on any processor.
const NAMES: [&str; 4] = ["baseline", "avx2-no-pext", "avx2", "avx512"];

/// A value of `MOARA_CPU` that names no instruction set.
#[derive(Debug, thiserror::Error)]
#[error("MOARA_CPU is {0:?}: choose from {names}, or leave it unset", names = NAMES.join(", "))]
pub struct UnknownCpu(OsString);

/// The instruction set that `MOARA_CPU` names. Front ends ask at their start, to report a mistake.
pub fn requested() -> Result<Option<&'static str>, UnknownCpu> {
    let wanted = std::env::var_os("MOARA_CPU").unwrap_or_default();
    if wanted.is_empty() {
        return Ok(None);
    }
    let name = NAMES
        .into_iter()
        .find(|name| wanted.eq_ignore_ascii_case(name));
    name.map(Some).ok_or(UnknownCpu(wanted))
}

/// The best instruction set at hand, unless `MOARA_CPU` names a lesser one.
pub fn level() -> Level {
    static LEVEL: OnceLock<Level> = OnceLock::new();
    *LEVEL.get_or_init(|| {
        let wanted = requested().unwrap_or_else(|error| {
            log::warn!("{error}");
            None
        });
        let levels = levels();
        let named = levels.iter().position(|&(name, _)| wanted == Some(name));
        levels[named.unwrap_or(levels.len() - 1)].1
    })
}

/// Evaluates `$body` with `$cpu` bound to the best [`Cpu`] token, or to that of a [`Level`].
macro_rules! with_cpu {
    ($cpu:ident => $body:expr) => {
        $crate::cpu::with_cpu!($crate::cpu::level(), $cpu => $body)
    };
    ($level:expr, $cpu:ident => $body:expr) => {
        match $level {
            #[cfg(not(feature = "avx2-only"))]
            $crate::cpu::Level::Baseline($cpu) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::Level::Avx2($cpu) => $body,
            #[cfg(all(target_arch = "x86_64", not(feature = "avx2-only")))]
            $crate::cpu::Level::Avx512($cpu) => $body,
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
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    #[cfg(target_arch = "x86_64")]
    fn only_zen_1_and_2_and_their_elders_avoid_pext() {
        for (vendor, signature, is_slow) in [
            (b"AuthenticAMD", 0x0080_0f11, true),
            (b"AuthenticAMD", 0x0087_0f10, true),
            (b"HygonGenuine", 0x0090_0f01, true),
            (b"AuthenticAMD", 0x00a2_0f10, false),
            (b"GenuineIntel", 0x0005_0654, false),
        ] {
            assert_eq!(x86::has_slow_pext(vendor, signature), is_slow);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn every_instruction_set_packs_and_spreads_bits_alike(bits in 0..1u32 << 24, mask: u32) {
            let selected = (0..32).rev().filter(|bit| mask >> bit & 1 == 1);
            let packed = selected.fold(0, |packed, bit| packed << 1 | bits >> bit & 1);
            for (_, level) in levels() {
                let both = with_cpu!(level, cpu => [cpu.pext(bits, mask), cpu.pdep(packed, mask)]);
                prop_assert_eq!(both, [packed, bits & mask]);
            }
        }
    }
}
