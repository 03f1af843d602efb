namespace Bindwright;

using System;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading;
using Wrapper = global::bw_module.NativeObject;

/// <summary>Wrappers and their handles. A <c>type</c> is a class's number.</summary>
internal static unsafe partial class Bw {
    /// <summary>Stands for whichever type a handle has.</summary>
    public const int OwnType = -1;
    public const int NumberType = 0x7ffffffe;

    private const uint IsConst = 1, IsSkewed = 2, IsCrowded = 4, Mutates = 2;

#pragma warning disable CS0649 // The library fills it.
    /// <summary>The start of a <c>bw_handle</c>.</summary>
    public readonly struct Handle {
        public readonly byte* State, Address;
        public readonly int Type;
        public readonly uint Flags, Slot, Peer;
    }

    /// <summary>Holds a handle for something that is no wrapper itself.</summary>
    public sealed class Holder : Wrapper {
        public Holder(Handle* handle) : base(handle) { }
    }

    [MethodImpl(Inline)]
    public static Handle* Of(Wrapper? wrapper) => wrapper is null ? null : (Handle*)wrapper._handle;

    /// <summary>Keeps an object from being collected until here.</summary>
    [MethodImpl(Inline)]
    public static void Fence(object? wrapper) => GC.KeepAlive(wrapper);

    public static Holder? Hold(Handle* handle) => handle == null ? null : new Holder(handle);

    /// <summary>A wrapper that is constructed with no handle is disposed until it is given one.</summary>
    [MethodImpl(Inline)]
    public static void Start(Wrapper wrapper, Handle* handle) {
        wrapper._handle = (nint)(handle == null ? closed : handle);
        if (handle != null) Register(wrapper, handle);
    }

    /// <summary>The program's own object if the handle is of one, or else a wrapper of its class.</summary>
    public static Wrapper? Wrap(Handle* handle) =>
        handle == null ? null : (Wrapper?)Recall(handle) ?? MakeWrapper(handle->Type, handle);

    /// <summary>A class's number.</summary>
    [AttributeUsage(AttributeTargets.Class)]
    public sealed class NumberAttribute(int type) : Attribute {
        public int Type => type;
    }

    private static int NumberOf(Type type) =>
        type.GetCustomAttribute<NumberAttribute>()?.Type
            ?? throw new ArgumentException($"{type} is no class of the library's.");

    public static T? Cast<T>(Wrapper wrapper)
        where T : Wrapper => wrapper as T ?? Convert(wrapper, NumberOf(typeof(T)), "As") as T;

    public static nint Expose(Wrapper wrapper) {
        Error* error = null;
        nint address = expose(Of(wrapper), &error);
        Fence(wrapper);
        return error == null ? address : throw Failure(error, "NativeAddress");
    }

    public static T? FromAddress<T>(nint address, bool isOwned)
        where T : Wrapper {
        Error* error = null;
        Handle* handle = from_address(address, NumberOf(typeof(T)), isOwned ? 1 : 0, &error);
        return error == null ? (T?)Wrap(handle) : throw Failure(error, "UnsafeAdopt");
    }

    /// <summary>What a C function made as a constructor.</summary>
    public static Handle* Made(Handle* handle, string creator) =>
        handle != null
            ? handle
            : throw new global::bw_module.NativeException($"{creator} returned null");

    public static void Close(Wrapper wrapper) {
        var handle = (Handle*)Interlocked.Exchange(ref wrapper._handle, (nint)closed);
        if (handle == closed) return;
        Unregister(handle);
        Fence(wrapper);
        close(handle);
    }

    public static bool IsLive(Wrapper wrapper) {
        bool isLive = *Of(wrapper)->State == 0;
        Fence(wrapper);
        return isLive;
    }

    /// <summary>Where an object is as one of its classes. Throws unless it may be used.</summary>
    [MethodImpl(Inline)]
    public static byte* Address(Wrapper wrapper, int type, bool mutates, string label) {
        var handle = (Handle*)wrapper._handle;
        bool isPlain = (handle->Flags & (mutates ? IsConst | IsSkewed : IsSkewed)) == 0;
        if (isPlain && *handle->State == 0) return handle->Address;
        return Reach(handle, type, mutates, label);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static byte* Reach(Handle* handle, int type, bool mutates, string label) {
        Error* error = null;
        if (type == OwnType) type = handle->Type;
        byte* address = reach(handle, type, mutates ? Mutates : 0, &error);
        return error == null ? address : throw Failure(error, label);
    }

    [MethodImpl(Inline)]
    public static T Load<T>(Wrapper wrapper, int type, nuint offset, string label)
        where T : unmanaged {
        T value = Unsafe.ReadUnaligned<T>(Address(wrapper, type, false, label) + offset);
        Fence(wrapper);
        return value;
    }

    [MethodImpl(Inline)]
    public static void Store<T>(Wrapper wrapper, int type, nuint offset, T value, string label)
        where T : unmanaged {
        Unsafe.WriteUnaligned(Address(wrapper, type, true, label) + offset, value);
        Fence(wrapper);
    }

    /// <summary>The value that a new handle has, which is freed.</summary>
    public static T Take<T>(Handle* handle, string label)
        where T : unmanaged {
        using var holder = new Holder(handle);
        return Load<T>(holder, OwnType, 0, label);
    }

    public static global::bw_module.Ref<T>? Live<T>(Handle* handle)
        where T : unmanaged => handle == null ? null : new(new Holder(handle));

    /// <summary>What holds a cell, whose value moves to native memory for good.</summary>
    public static Holder? Keep<T>(global::bw_module.Ref<T>? cell, int type)
        where T : unmanaged {
        if (cell is { _home: null }) {
            var home = new Holder(allocate(type));
            Store(home, OwnType, 0, cell.Value, "Ref");
            cell._home = home;
        }
        return cell?._home;
    }

    /// <summary>The same object as another class, or null.</summary>
    public static Wrapper? Convert(Wrapper? wrapper, int type, string label) {
        Error* error = null;
        Handle* converted = convert(Of(wrapper), type, &error);
        Fence(wrapper);
        return error == null ? Wrap(converted) : throw Failure(error, label);
    }

    public static ulong Identity(Wrapper wrapper) {
        ulong identity = identify(Of(wrapper));
        Fence(wrapper);
        return identity;
    }

    public static bool AreSame(Wrapper a, Wrapper b) =>
        ReferenceEquals(a, b) || Identity(a) is var identity and not 0 && identity == Identity(b);

    public static string Describe(Wrapper wrapper) {
        string place = IsLive(wrapper) ? $"0x{(nint)Of(wrapper)->Address:x}" : "closed";
        return $"{wrapper.GetType().ToString().Replace("+_Native", "")}({place})";
    }
}
