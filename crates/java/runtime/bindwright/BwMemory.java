package bw_module.bindwright;

/** What a struct can be a view into. */
public abstract class BwMemory {
    BwMemory() {}
}
