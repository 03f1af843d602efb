namespace Bindwright;

using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

/// <summary>The table of C functions through which the library calls each subclass.</summary>
internal static unsafe partial class Bw {
    private const int CallableType = 0x7ffffffd;
    private const BindingFlags Declared =
        BindingFlags.DeclaredOnly | BindingFlags.Public | BindingFlags.NonPublic;

    /// <summary>
    /// The numbers of the functions that a method stands for. Its class answers each in <c>_upN</c>.
    /// </summary>
    [AttributeUsage(AttributeTargets.Method, Inherited = false)]
    public sealed class VirtualAttribute(params int[] functions) : Attribute {
        public int[] Functions => functions;
    }

    private static class Tables {
        public static readonly ConditionalWeakTable<Type, object> Known = [];
    }

    /// <summary>Throws unless a class overrides all that it must, and nothing that it can't.</summary>
    public static void* TableOf(Type own) => (void*)(nint)Tables.Known.GetValue(own, MakeTable);

    public static void* TableOf(void* upcall) {
        void* table = open_table(CallableType);
        *find_slot(table, CallableType, 0, null) = (nint)upcall;
        return table;
    }

    private static object MakeTable(Type own) {
        int type = NumberOf(own);
        void* table = open_table(type);
        Error* error = null;
        List<MethodInfo> overrides = [];
        for (Type each = own; each.BaseType is not null; each = each.BaseType) {
            MethodInfo[] methods = each.GetMethods(Declared | BindingFlags.Instance);
            if (!each.IsDefined(typeof(NumberAttribute), inherit: false)) {
                // What overrides a method that only hides the library's is no override of that.
                overrides.RemoveAll(below => methods.Any(it => !IsOverride(it) && AreAlike(it, below)));
                overrides.AddRange(methods.Where(it => IsOverride(it) && !it.IsAbstract));
                continue;
            }
            foreach (MethodInfo method in methods.Where(it => overrides.Any(o => AreAlike(o, it)))) {
                foreach (int function in method.GetCustomAttribute<VirtualAttribute>()?.Functions ?? []) {
                    nint* slot = find_slot(table, type, function, &error);
                    MethodInfo? upcall = each.GetMethod($"_up{function}", Declared | BindingFlags.Static);
                    if (slot != null) *slot = upcall?.MethodHandle.GetFunctionPointer() ?? 0;
                }
            }
        }
        close_table(table, type, &error);
        return error == null ? (nint)table : throw Failure(error, own.Name);
    }

    /// <summary>One with a narrower result has a new slot, and an attribute to say so.</summary>
    private static bool IsOverride(MethodInfo method) =>
        method.IsVirtual && (!method.Attributes.HasFlag(MethodAttributes.NewSlot)
            || method.IsDefined(typeof(PreserveBaseOverridesAttribute), inherit: false));

    private static bool AreAlike(MethodInfo a, MethodInfo b) {
        static IEnumerable<Type> Takes(MethodInfo it) => it.GetParameters().Select(p => p.ParameterType);
        return a.Name == b.Name && Takes(a).SequenceEqual(Takes(b));
    }

    [DllImport(Library, EntryPoint = Prefix + "open_table")]
    private static extern void* open_table(long type);

    [DllImport(Library, EntryPoint = Prefix + "find_slot")]
    private static extern nint* find_slot(void* table, long type, long function, Error** error);

    [DllImport(Library, EntryPoint = Prefix + "close_table")]
    private static extern void close_table(void* table, long type, Error** error);
}
