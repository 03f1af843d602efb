using Bindwright;

namespace bw_module;

/// <summary>An array that lies in a struct.</summary>
[global::System.Runtime.CompilerServices.InlineArray(BW_LENGTH)]
public struct BW_ARRAY<T> : global::System.IEquatable<BW_ARRAY<T>>
    where T : unmanaged {
    private T _element;

    /// <summary>Whether both have equal elements.</summary>
    public readonly bool Equals(BW_ARRAY<T> other) => Bw.AreEqual<T>(this, other);

    /// <summary>Whether both have equal elements.</summary>
    public override readonly bool Equals(object? obj) => obj is BW_ARRAY<T> other && Equals(other);

    /// <summary>A hash of its elements.</summary>
    public override readonly int GetHashCode() => Bw.Hash<T>(this);

    /// <summary>Its elements.</summary>
    public override readonly string ToString() => Bw.Describe<T>(this);
}
