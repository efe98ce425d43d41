//! Keys of one, two or any number of words, and their hashes.

/// The number of words in a key.
pub(crate) trait KeyWidth: Copy + Send + Sync {
    fn word_count(self) -> usize;

    #[inline(always)]
    fn get_key(self, keys: &[u64], index: usize) -> &[u64] {
        &keys[index * self.word_count()..][..self.word_count()]
    }

    #[inline(always)]
    fn are_keys_equal(self, a: &[u64], b: &[u64]) -> bool {
        (0..self.word_count()).all(|word| a[word] == b[word])
    }

    /// The high bits of the result are the best mixed.
    #[inline(always)]
    fn hash_key(self, key: &[u64]) -> u64 {
        self.hash_with_first_word(key[0], key)
    }

    /// Hashes `key` as if its first word were `first`.
    #[inline(always)]
    fn hash_with_first_word(self, first: u64, key: &[u64]) -> u64 {
        let mix = |word: u64| {
            let product = word.wrapping_mul(0x9E37_79B9_7F4A_7C15);
            (product ^ product >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93)
        };
        key[1..self.word_count()].iter().fold(mix(first), |hash, word| mix(hash.rotate_left(32) ^ word))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct FixedWidth<const N: usize>;

impl<const N: usize> KeyWidth for FixedWidth<N> {
    #[inline(always)]
    fn word_count(self) -> usize {
        N
    }
}

impl KeyWidth for usize {
    #[inline(always)]
    fn word_count(self) -> usize {
        self
    }
}

/// Evaluates `$body` with a constant width for keys of one or two words, and with a variable width otherwise.
macro_rules! with_width {
    ($words:expr, |$width:ident| $body:expr) => {
        match $words {
            1 => {
                let $width = $crate::key_width::FixedWidth::<1>;
                $body
            }
            2 => {
                let $width = $crate::key_width::FixedWidth::<2>;
                $body
            }
            $width => $body,
        }
    };
}

pub(crate) use with_width;
