using System.Runtime.CompilerServices;

[assembly: DisableRuntimeMarshalling]
[module: SkipLocalsInit]

// These come after the namespace, so that no name of the library's can hide theirs.
namespace Bindwright;

using System;
using System.Runtime.InteropServices;

/// <summary>The native library, and what it offers beside the glue. See <c>bw_glue.h</c>.</summary>
internal static unsafe partial class Bw {
    public const string Library = "BW_LIBRARY";
    private const string Prefix = "BW_PREFIX";

    /// <summary>
    /// A call that is inlined shares its transition's set-up with its neighbours.
    /// </summary>
    public const MethodImplOptions Inline = MethodImplOptions.AggressiveInlining;

    private static Handle* closed;

#pragma warning disable CA2255 // A static constructor would keep every import from being inlined.
    [ModuleInitializer]
    internal static void Open() {
        if (open(Digest) == null) {
            throw new DllNotFoundException($"{Library} is from another build than its assembly.");
        }
        closed = closed_handle();
    }

    [DllImport(Library, EntryPoint = Prefix + "open")]
    private static extern void* open(long digest);

    [DllImport(Library, EntryPoint = Prefix + "close")]
    private static extern void close(Handle* handle);

    [DllImport(Library, EntryPoint = Prefix + "discard")]
    private static extern void discard(Handle* handle);

    [DllImport(Library, EntryPoint = Prefix + "settle")]
    private static extern void settle(long heap);

    [DllImport(Library, EntryPoint = Prefix + "closed")]
    private static extern Handle* closed_handle();

    [DllImport(Library, EntryPoint = Prefix + "reach")]
    private static extern byte* reach(Handle* handle, long type, long mode, Error** error);

    [DllImport(Library, EntryPoint = Prefix + "convert")]
    private static extern Handle* convert(Handle* handle, long type, Error** error);

    [DllImport(Library, EntryPoint = Prefix + "drop")]
    private static extern void drop(Handle* handle);

    [DllImport(Library, EntryPoint = Prefix + "expose")]
    private static extern nint expose(Handle* handle, Error** error);

    [DllImport(Library, EntryPoint = Prefix + "from_address")]
    private static extern Handle* from_address(nint address, long type, long isOwned, Error** error);

    [DllImport(Library, EntryPoint = Prefix + "identify")]
    private static extern ulong identify(Handle* handle);

    [DllImport(Library, EntryPoint = Prefix + "take_error")]
    private static extern Handle* take_error(Error* error);

    [DllImport(Library, EntryPoint = Prefix + "allocate")]
    private static extern Handle* allocate(long type);

    [DllImport(Library, EntryPoint = Prefix + "lend")]
    private static extern Handle* lend(
        void* address, nint token, delegate* unmanaged<nint, void> release);

    [DllImport(Library, EntryPoint = Prefix + "measure")]
    public static extern nuint Measure(long number);
}
