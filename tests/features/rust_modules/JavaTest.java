package tests.rust_modules;

import static tests.Check.*;

import rust_modules.*;

public class JavaTest {
    public void aReexportNamesWhatAPrivateModuleDefines() {
        equal(Functions.start(new Motor(90)), 90L);
        equal(Motor.class.getPackageName(), "rust_modules");
        equal(Motor.class.getResource("private_/Functions.class"), null);
    }

    public void aGlobGivesWayToADeclaration() {
        equal(Functions.spread(), 1);
        equal(Functions.shadowed(), 2);
    }

    public void twoPathsNameOneClass() {
        equal(Socket.class.getPackageName(), "rust_modules");
        equal(Socket.class.getResource("net/Socket.class"), null);
    }

    public void oneNameInTwoModules() {
        rust_modules.disk.Entry entry = Functions.pick(rust_modules.net.Entry.Down);
        equal(entry.get0(), 1);
    }

    public void modulesNest() {
        equal(rust_modules.net.deep.Functions.DEPTH, 2);
    }
}
