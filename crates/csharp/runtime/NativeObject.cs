using Bindwright;

namespace bw_module;

/// <summary>
/// An object in the library's memory. One that the program owns is destroyed by
/// <see cref="Dispose"/>, or else during some call to the library after it has been collected.
/// </summary>
public abstract unsafe partial class NativeObject : global::System.IDisposable {
    internal nint _handle;
    private int _hash;

    internal NativeObject(Bw.Handle* handle) => Bw.Start(this, handle);

    /// <summary>
    /// Destroys the object if the program owns it, and otherwise only lets go of it. Any later use
    /// throws <see cref="global::System.ObjectDisposedException"/>. Disposing twice is harmless.
    /// </summary>
    public void Dispose() => Bw.Close(this);

    /// <summary>
    /// This object as another of the classes that it is of in the library, or else null. Unlike
    /// <c>as</c>, it reaches every base of a class that has several.
    /// </summary>
    public T? As<T>()
        where T : NativeObject => Bw.Cast<T>(this);

    /// <summary>Where the object is, as its own class. It must stay reachable while that is in use.</summary>
    public nint NativeAddress => Bw.Expose(this);

    /// <summary>The object at an address, which nothing checks and its owner must keep valid.</summary>
    public static T? UnsafeBorrow<T>(nint address)
        where T : NativeObject => Bw.FromAddress<T>(address, false);

    /// <summary>The same for one that was made with <c>new</c>, and that the program now owns.</summary>
    public static T? UnsafeAdopt<T>(nint address)
        where T : NativeObject => Bw.FromAddress<T>(address, true);

    /// <summary>Whether both stand for one native object.</summary>
    public override bool Equals(object? obj) =>
        obj is NativeObject other && Bw.AreSame(this, other);

    /// <summary>It stays the same when the object ends, so that a set can still find it.</summary>
    public override int GetHashCode() =>
        _hash != 0 ? _hash : _hash = Bw.Identity(this).GetHashCode() | int.MinValue;

    /// <summary>Its class and its address.</summary>
    public override string ToString() => Bw.Describe(this);

    /// <summary>Whether both stand for one native object.</summary>
    public static bool operator ==(NativeObject? left, NativeObject? right) => Equals(left, right);

    /// <summary>Whether they stand for different native objects.</summary>
    public static bool operator !=(NativeObject? left, NativeObject? right) => !Equals(left, right);
}
