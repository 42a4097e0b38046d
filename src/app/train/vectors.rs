//! Arithmetic on short vectors. It uses no fused multiply-add and a fixed order of sums, so that
//! every processor trains the same network.

use crate::cpu::Cpu;

#[inline(always)]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], factor: f32, terms: &[f32; N]) {
    for index in 0..N {
        sums[index] += factor * terms[index];
    }
}

#[inline(always)]
pub fn clipped<const N: usize>(mut values: [f32; N]) -> [f32; N] {
    for value in &mut values {
        *value = value.clamp(0.0, 1.0);
    }
    values
}

/// `slope` where the clipped `value` can still move, and zero where it cannot.
#[inline(always)]
pub fn unless_clipped(value: f32, slope: f32) -> f32 {
    if (value > 0.0) & (value < 1.0) {
        slope
    } else {
        0.0
    }
}

/// The dot product, in eight running sums. Compilers do not find the vector form of this one.
#[inline(always)]
pub fn dot<C: Cpu, const N: usize>(_: C, left: &[f32; N], right: &[f32; N]) -> f32 {
    let pairs = left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0);
    #[cfg(target_arch = "x86_64")]
    if C::AVX2 {
        use std::arch::x86_64::*;

        use bytemuck::cast;
        // SAFETY: the token proves AVX2.
        unsafe {
            let mut sums = _mm256_setzero_ps();
            for (&left, &right) in pairs {
                sums = _mm256_add_ps(sums, _mm256_mul_ps(cast(left), cast(right)));
            }
            let four = _mm_add_ps(
                _mm256_castps256_ps128(sums),
                _mm256_extractf128_ps::<1>(sums),
            );
            let two = _mm_add_ps(four, _mm_movehl_ps(four, four));
            return _mm_cvtss_f32(_mm_add_ss(two, _mm_movehdup_ps(two)));
        }
    }
    let mut sums = [0.0; 8];
    for (left, right) in pairs {
        sums = std::array::from_fn(|lane| sums[lane] + left[lane] * right[lane]);
    }
    let [a, b, c, d, e, f, g, h] = sums;
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}
