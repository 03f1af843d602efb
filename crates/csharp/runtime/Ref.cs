using Bindwright;

namespace bw_module;

/// <summary>
/// A number or a struct that the library keeps a pointer to, or that it gave a pointer to. It is
/// live both ways.
/// </summary>
public sealed unsafe partial class Ref<T>
    where T : unmanaged {
    /// <summary>Null until the library first sees it.</summary>
    internal Bw.Holder? _home;
    private T _value;

    /// <summary>A cell that starts with this value.</summary>
    public Ref(T value = default) => _value = value;

    internal Ref(Bw.Holder home) => _home = home;

    /// <summary>What the cell holds now.</summary>
    public T Value {
        get => _home is null ? _value : Bw.Load<T>(_home, Bw.OwnType, 0, "Ref.Value");
        set {
            if (_home is null) {
                _value = value;
            } else {
                Bw.Store(_home, Bw.OwnType, 0, value, "Ref.Value");
            }
        }
    }

    /// <summary>Its value.</summary>
    public override string ToString() =>
        _home is null || Bw.IsLive(_home) ? $"Ref({Value})" : "Ref(closed)";
}
