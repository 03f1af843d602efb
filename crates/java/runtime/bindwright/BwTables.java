package bw_module.bindwright;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The table of C functions through which the library calls each subclass, and each interface. */
final class BwTables extends ClassValue<Long> {
    static final BwTables OF = new BwTables();

    /** The type of a callable's table. */
    private static final int CALLABLE = 0x7ffffffd;

    private static final Map<List<?>, Long> STUBS = new ConcurrentHashMap<>();

    private BwTables() {}

    @Override
    protected Long computeValue(Class<?> own) {
        int type = own.isInterface() ? CALLABLE : own.getAnnotation(BwType.class).value();
        long table = BwLibrary.call(BwLibrary.OPEN_TABLE, type), error = BwThreads.error();
        Set<List<?>> overridden = new HashSet<>();
        boolean isGenerated = own.isInterface();
        for (Class<?> each = own; each != null; each = each.getSuperclass()) {
            isGenerated |= each.getDeclaredAnnotation(BwType.class) != null;
            for (Method method : each.getDeclaredMethods()) {
                List<?> signature = List.of(method.getName(), List.of(method.getParameterTypes()));
                if (!isGenerated) {
                    if (!Modifier.isAbstract(method.getModifiers())) overridden.add(signature);
                } else if (own.isInterface() || overridden.contains(signature)) {
                    fill(table, type, method, error);
                }
            }
        }
        BwLibrary.call(BwLibrary.CLOSE_TABLE, table, type, error, 0);
        BwErrors.check(error, own.getName());
        return table;
    }

    private static void fill(long table, int type, Method method, long error) {
        BwVirtual functions = method.getAnnotation(BwVirtual.class);
        if (functions == null || method.isBridge()) return;
        Class<?> owner = method.getDeclaringClass();
        for (int function : functions.value()) {
            long slot = BwLibrary.call(BwLibrary.FIND_SLOT, table, type, function, error);
            if (slot == 0) continue;
            Bw.poke(slot, 8,
                STUBS.computeIfAbsent(
                    List.of(owner, function), key -> BwLibrary.upcall(owner, "up$" + function)));
        }
    }
}
