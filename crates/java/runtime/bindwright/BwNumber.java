package bw_module.bindwright;

import java.util.function.LongFunction;
import java.util.function.ToLongFunction;

/**
 * How a cell holds one type of number.
 *
 * @param name is equal for two that the library could take for each other
 */
public record BwNumber<T>(String name, int size, LongFunction<T> decode, ToLongFunction<T> encode) {
}
