//! Decoding that ends with an error where memory would run out.
//!
//! A value can take many times its stored size, and a failed allocation aborts the program. So this
//! stands between the decoder and the value's type, and asks the system for room as lists grow.

use std::cell::Cell;
use std::fmt;

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess,
    VariantAccess, Visitor,
};

use crate::file::MIB;

pub(super) const NO_MEMORY: &str = "there is no memory for it";
/// Room for what is decoded until the next question, and for what its types derive from it.
const MARGIN: usize = 64 * MIB;

/// A `T` that is decoded under guard.
pub(super) struct Guarded<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Guarded<T> {
    fn deserialize<D: Deserializer<'de>>(decoder: D) -> Result<Self, D::Error> {
        T::deserialize(Guard(decoder, &Cell::new(0))).map(Self)
    }
}

/// One of serde's go-betweens, and the bytes decoded since the system was last asked.
struct Guard<'a, T>(T, &'a Cell<usize>);

/// Counts `bytes` more. After each mebibyte, there must be `room` to spare.
#[inline]
fn spend<E: Error>(spent: &Cell<usize>, bytes: usize, room: usize) -> Result<(), E> {
    spent.set(spent.get() + bytes);
    if spent.get() < MIB {
        return Ok(());
    }
    spent.set(0);
    let mut probe = Vec::<u8>::new();
    probe.try_reserve_exact(room + MARGIN).map_err(|_| E::custom(NO_MEMORY))?;
    std::hint::black_box(probe);
    Ok(())
}

/// The items of a list or a map, and the bytes that they take so far.
struct Items<'a, A>(Guard<'a, A>, usize);

impl<'a, A> Items<'a, A> {
    /// Counts one more item. The list may double at any time.
    #[inline]
    fn next<'de, S: DeserializeSeed<'de>, E: Error>(&mut self, seed: S) -> Result<Guard<'a, S>, E> {
        let (before, size) = (self.1, size_of::<S::Value>());
        self.1 += size;
        // Or the lists within its items could take every turn to ask.
        let due = before / MIB < self.1 / MIB;
        spend(self.0.1, if due { MIB } else { size }, self.1)?;
        Ok(Guard(seed, self.0.1))
    }
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Items<'_, A> {
    type Error = A::Error;

    #[inline]
    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        let seed = self.next(seed)?;
        self.0.0.next_element_seed(seed)
    }

    fn size_hint(&self) -> Option<usize> {
        self.0.0.size_hint()
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Items<'_, A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        let seed = self.next(seed)?;
        self.0.0.next_key_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        let seed = self.next(seed)?;
        self.0.0.next_value_seed(seed)
    }

    fn size_hint(&self) -> Option<usize> {
        self.0.0.size_hint()
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Guard<'_, S> {
    type Value = S::Value;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, decoder: D) -> Result<S::Value, D::Error> {
        self.0.deserialize(Guard(decoder, self.1))
    }
}

/// Methods of a decoder whose values hold no lists.
macro_rules! plain {
    ($($method:ident)*) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Self::Error> {
            self.0.$method(visitor)
        }
    )*};
}

/// Methods of a decoder whose visitors are guarded in turn.
macro_rules! guarded {
    ($($method:ident($($name:ident: $type:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($name: $type,)* visitor: V) -> Result<V::Value, Self::Error> {
            self.0.$method($($name,)* Guard(visitor, self.1))
        }
    )*};
}

type Names = &'static [&'static str];

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Guard<'_, D> {
    type Error = D::Error;

    plain!(deserialize_any deserialize_ignored_any deserialize_identifier deserialize_unit);
    plain!(deserialize_bool deserialize_char deserialize_f32 deserialize_f64);
    plain!(deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128);
    plain!(deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128);
    guarded! {
        deserialize_str() deserialize_bytes() deserialize_option()
        deserialize_seq() deserialize_map() deserialize_tuple(length: usize)
        deserialize_unit_struct(name: &'static str)
        deserialize_newtype_struct(name: &'static str)
        deserialize_tuple_struct(name: &'static str, length: usize)
        deserialize_struct(name: &'static str, fields: Names)
        deserialize_enum(name: &'static str, variants: Names)
    }

    // An owned string is allocated at its stated length; a borrowed one has to be in the file.
    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.deserialize_bytes(visitor)
    }

    fn is_human_readable(&self) -> bool {
        self.0.is_human_readable()
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Guard<'_, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.expecting(f)
    }

    fn visit_borrowed_str<E: Error>(self, text: &'de str) -> Result<V::Value, E> {
        spend(self.1, text.len(), text.len())?;
        self.0.visit_borrowed_str(text)
    }

    fn visit_borrowed_bytes<E: Error>(self, bytes: &'de [u8]) -> Result<V::Value, E> {
        spend(self.1, bytes.len(), bytes.len())?;
        self.0.visit_borrowed_bytes(bytes)
    }

    fn visit_unit<E: Error>(self) -> Result<V::Value, E> {
        self.0.visit_unit()
    }

    fn visit_none<E: Error>(self) -> Result<V::Value, E> {
        self.0.visit_none()
    }

    fn visit_some<D: Deserializer<'de>>(self, decoder: D) -> Result<V::Value, D::Error> {
        self.0.visit_some(Guard(decoder, self.1))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, decoder: D) -> Result<V::Value, D::Error> {
        self.0.visit_newtype_struct(Guard(decoder, self.1))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<V::Value, A::Error> {
        self.0.visit_seq(Items(Guard(items, self.1), 0))
    }

    fn visit_map<A: MapAccess<'de>>(self, items: A) -> Result<V::Value, A::Error> {
        self.0.visit_map(Items(Guard(items, self.1), 0))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, choice: A) -> Result<V::Value, A::Error> {
        self.0.visit_enum(Guard(choice, self.1))
    }
}

impl<'a, 'de, A: EnumAccess<'de>> EnumAccess<'de> for Guard<'a, A> {
    type Error = A::Error;
    type Variant = Guard<'a, A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), A::Error> {
        self.0.variant_seed(seed).map(|(tag, variant)| (tag, Guard(variant, self.1)))
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for Guard<'_, A> {
    type Error = A::Error;

    guarded!(tuple_variant(length: usize) struct_variant(fields: Names));

    fn unit_variant(self) -> Result<(), A::Error> {
        self.0.unit_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        self.0.newtype_variant_seed(Guard(seed, self.1))
    }
}
