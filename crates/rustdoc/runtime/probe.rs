// What the questions in a probe crate may use.

/// `<IsSend<T>>::YES` finds the inherent constant where its bound holds, and this one otherwise.
trait Otherwise {
    const YES: bool = false;
}

macro_rules! tests {
    ($($name:ident: $bound:path,)+) => {$(
        struct $name<T: ?Sized>(::core::marker::PhantomData<T>);
        impl<T: ?Sized> Otherwise for $name<T> {}
        impl<T: ?Sized + $bound> $name<T> {
            const YES: bool = true;
        }
    )+};
}

tests! {
    IsClone: Clone,
    IsCopy: Copy,
    IsError: ::core::error::Error,
    IsSend: Send,
}

/// Sixteen bytes of a text, the first one lowest.
const fn chunk(text: &str, start: usize) -> u128 {
    let mut bytes = [0; 16];
    let mut index = 0;
    while index < bytes.len() && start + index < text.len() {
        bytes[index] = text.as_bytes()[start + index];
        index += 1;
    }
    u128::from_le_bytes(bytes)
}
