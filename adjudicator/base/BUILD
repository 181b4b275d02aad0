load("//third_party:cc.bzl", "flagfall_library")

# What the chess code may use: these do no I/O.
LIMITS = [
    "input_limits.h",
    "memory_pool.h",
    "memory_share.h",
    "search_limits.h",
]

# Each has a target of its own, since WebAssembly needs it and none of the rest.
APART = [
    "**/*converter.*",
    "fork.*",
    "memory_share.cc",
    "status.*",
]

# The operating system. A header's functions are defined beside it, or in a folder for each system.
flagfall_library(
    name = "base",
    srcs = glob(
        ["*.cc"],
        exclude = APART,
    ),
    hdrs = glob(
        ["**/*.h"],
        exclude = APART + LIMITS,
    ),
    linkopts = select({
        "//third_party:windows": ["-lshlwapi"],
        "//conditions:default": ["-pthread"],
    }),
    srcs_by_system = {
        system: glob(
            [folder + "/*.cc" for folder in folders],
            exclude = APART,
        )
        for system, folders in {
            "//conditions:default": [
                "posix",
                "linux",
            ],
            "//third_party:macos": [
                "posix",
                "macos",
            ],
            "//third_party:windows": ["windows"],
        }.items()
    },
    visibility = [
        "//adjudicator:front_ends",
        "//adjudicator:programs",
        "//adjudicator/formats:__subpackages__",
    ],
    deps = [
        ":limits",
        ":status",
        "//third_party:absl",
    ],
)

exports_files(["windows/program.manifest"])

flagfall_library(
    name = "converter",
    hdrs = ["converter.h"],
    srcs_by_system = {
        "//conditions:default": ["icu_converter.cc"],
        "//third_party:wasm": ["wasm/converter.cc"],
    },
    visibility = [
        "//adjudicator:front_ends",
        "//adjudicator:programs",
        "//adjudicator/formats:__subpackages__",
    ],
    deps = select({
        "//third_party:wasm": [],
        "//conditions:default": ["//third_party:icu"],
    }),
)

flagfall_library(
    name = "fork",
    srcs = ["fork.cc"],
    hdrs = ["fork.h"],
    visibility = ["//adjudicator/capi:__pkg__"],
)

flagfall_library(
    name = "limits",
    srcs = ["memory_share.cc"],
    hdrs = LIMITS,
    visibility = [
        "//adjudicator:front_ends",
        "//adjudicator:programs",
        "//adjudicator/certifier:__subpackages__",
        "//adjudicator/engine:__subpackages__",
        "//adjudicator/forced:__subpackages__",
        "//adjudicator/formats:__subpackages__",
        "//adjudicator/protocol:__subpackages__",
        "//adjudicator/prover:__subpackages__",
        "//adjudicator/rules:__subpackages__",
    ],
)

flagfall_library(
    name = "status",
    srcs = ["status.cc"],
    hdrs = ["status.h"],
    visibility = [
        "//adjudicator:__subpackages__",
        "//adjudicator:programs",
    ],
    deps = ["//third_party:absl"],
)
