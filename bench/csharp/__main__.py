"""Binds the benchmark's library for C# with bindwright and with SWIG, and times both."""

import os
from pathlib import Path

from ..commands import quietly
from ..managed.compare import Round, compare, fields
from ..managed.tools import Tools
from ..options import parser

PROJECT = Path(__file__).with_name("Bench.csproj")


def build(tools: Tools, dotnet: Path) -> Path:
    ours, peer = tools.bind(), tools.bind_peer(["-namespace", "Peer"], [])
    folders = f"-p:Ours={ours}", f"-p:Peer={peer}", "--artifacts-path", tools.work
    quietly(dotnet, "build", PROJECT, "-c", "Release", "--disable-build-servers", *folders)
    return tools.work / "bin/Bench/release/Bench.dll"


def main() -> None:
    options = parser().parse_args()
    dotnet = Path(os.environ["DOTNET_ROOT"], "dotnet")
    program = build(Tools("csharp", options.bindwright, options.library, options.work), dotnet)

    def time(kinds: list[str]) -> list[Round]:
        rounds = fields(quietly(dotnet, program, *kinds))
        return [(tool, kind, float(nanoseconds)) for tool, kind, nanoseconds in rounds]

    runtime = f".NET SDK {quietly(dotnet, '--version').strip()}"
    compare(runtime, options.kinds, quietly(dotnet, program), time)


if __name__ == "__main__":
    main()
