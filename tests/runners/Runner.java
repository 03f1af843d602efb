package tests;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;

/**
 * Runs each public method of `tests.LIBRARY.JavaTest`, on a new instance and in order of name.
 * With a second argument, it runs only that static method, as a program.
 */
public final class Runner {
    private Runner() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
        Class<?> suite = Class.forName("tests." + arguments[0] + ".JavaTest");
        if (arguments.length > 1) {
            suite.getMethod(arguments[1]).invoke(null);
            return;
        }
        Method[] methods = suite.getDeclaredMethods();
        Arrays.sort(methods, Comparator.comparing(Method::getName));
        int passed = 0, failed = 0;
        for (Method test : methods) {
            if (test.getModifiers() != Modifier.PUBLIC) continue;
            try {
                test.invoke(suite.getConstructor().newInstance());
                passed++;
            } catch (InvocationTargetException failure) {
                failure.getCause().printStackTrace();
                failed++;
            }
        }
        System.out.println(passed + " passed");
        System.exit(failed == 0 ? 0 : 1);
    }
}
