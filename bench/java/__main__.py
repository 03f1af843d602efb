"""Binds the benchmark's library for Java with bindwright and with SWIG, and times both in JMH."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from ..commands import empty, keep_current, quietly
from ..managed.compare import Round, compare
from ..managed.tools import Tools
from ..options import parser

HERE = Path(__file__).parent
# Two forks, since the JIT's choices vary between runs. An iteration is long enough to take in the
# collector's work.
SETTINGS = "-bm avgt -tu ns -foe true -f 2 -wi 4 -w 300ms -i 10 -r 200ms"


def fetch_jmh(folder: Path) -> list[Path]:
    pom = HERE / "pom.xml"
    fetch = "mvn", "-q", "-f", pom, "dependency:copy-dependencies", f"-DoutputDirectory={folder}"
    keep_current(folder, [pom.read_text()], lambda: quietly(*fetch))
    return sorted(folder.glob("*.jar"))


def build(tools: Tools, jdk: Path, jmh: list[Path]) -> list[str | Path]:
    """Returns the command that runs a class of the benchmark."""
    jars = [*jmh, tools.bind() / "calls.jar"]
    peer = tools.bind_peer(["-package", "peer"], [jdk / "include", jdk / "include/linux"])
    classes = empty(tools.work / "classes")
    path = os.pathsep.join(map(str, [classes, *jars]))
    sources = *HERE.glob("*.java"), *peer.glob("*.java")
    quietly(jdk / "bin/javac", "-proc:full", "-cp", path, "-d", classes, *sources)
    flags = "--enable-native-access=ALL-UNNAMED", f"-Djava.library.path={peer}"
    return [jdk / "bin/java", *flags, "-cp", path]


def time(java: list[str | Path], kinds: list[str], report: Path) -> Iterator[Round]:
    # A kind at a time, so that both tools meet much the same load on the machine.
    for kind in kinds:
        output = "-rf", "json", "-rff", report
        quietly(*java, "org.openjdk.jmh.Main", rf"\.{kind}$", *SETTINGS.split(), *output)
        for result in json.loads(report.read_text()):
            tool = result["benchmark"].split(".")[-2]
            for fork in result["primaryMetric"]["rawData"]:
                yield from ((tool, kind, nanoseconds) for nanoseconds in fork)


def main() -> None:
    arguments = parser()
    arguments.add_argument("--jdk", type=Path, required=True, help="the home of the JDK to time")
    options = arguments.parse_args()

    # First, so that Maven runs on the JDK that the machine has set up for it.
    jmh = fetch_jmh(options.work / "jmh")
    os.environ["JAVA_HOME"] = str(options.jdk)
    java = build(Tools("java", options.bindwright, options.library, options.work), options.jdk, jmh)
    runtime = quietly(*java, "--version").splitlines()[0]
    values = quietly(*java, "bench.Values")
    compare(
        runtime, options.kinds, values, lambda kinds: time(java, kinds, options.work / "jmh.json")
    )


if __name__ == "__main__":
    main()
