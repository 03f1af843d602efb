namespace bw_module;

/// <summary>A live view of an array in the library's memory.</summary>
public sealed partial class NativeArray<T> : global::System.Collections.Generic.IReadOnlyList<T> {
    private readonly global::System.Func<nuint, T> _getter;
    private readonly global::System.Action<nuint, T>? _setter;

    internal NativeArray(
        int count, global::System.Func<nuint, T> getter, global::System.Action<nuint, T>? setter) {
        Count = count;
        _getter = getter;
        _setter = setter;
    }

    /// <summary>The number of elements.</summary>
    public int Count { get; }

    /// <summary>An element. An object is not copied, so a change to it changes the array.</summary>
    public T this[int index] {
        get => _getter(Checked(index));
        set {
            if (_setter is null) throw new global::System.NotSupportedException("It is read-only.");
            _setter(Checked(index), value);
        }
    }

    /// <summary>Overwrites every element.</summary>
    public void SetAll(global::System.Collections.Generic.IReadOnlyList<T> values) {
        global::System.ArgumentOutOfRangeException.ThrowIfNotEqual(values.Count, Count);
        for (int i = 0; i < Count; i++) this[i] = values[i];
    }

    private nuint Checked(int index) {
        global::System.ArgumentOutOfRangeException.ThrowIfNegative(index);
        global::System.ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual(index, Count);
        return (nuint)index;
    }

    /// <summary>The same elements, in rows.</summary>
    internal NativeArray<NativeArray<T>> Rows(int columns) {
        NativeArray<T> Row(nuint row) {
            int start = (int)row * columns;
            int At(nuint column) => start + (int)column;
            return new(columns, i => this[At(i)], (i, value) => this[At(i)] = value);
        }
        int rows = columns == 0 ? 0 : Count / columns;
        return new(rows, Row, (row, values) => Row(row).SetAll(values));
    }

    /// <summary>The elements, in order.</summary>
    public global::System.Collections.Generic.IEnumerator<T> GetEnumerator() {
        for (int i = 0; i < Count; i++) yield return this[i];
    }

    global::System.Collections.IEnumerator global::System.Collections.IEnumerable.GetEnumerator() =>
        GetEnumerator();

    /// <summary>Its elements.</summary>
    public override string ToString() => $"[{string.Join(", ", this)}]";
}
