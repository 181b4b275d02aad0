load("//third_party:cc.bzl", "flagfall_library")

# What the chess code may use: these do no I/O.
LIMITS = [
    "memory_pool.h",
    "search_limits.h",
]

flagfall_library(
    name = "base",
    srcs = glob(["*.cc"]),
    hdrs = glob(
        ["*.h"],
        exclude = LIMITS,
    ),
    visibility = [
        "//adjudicator:doors",
        "//adjudicator:programs",
        "//adjudicator/formats:__subpackages__",
        "//adjudicator/games:__subpackages__",
    ],
    deps = [
        ":limits",
        "@system//:absl",
    ],
)

flagfall_library(
    name = "limits",
    hdrs = LIMITS,
    visibility = [
        "//adjudicator:doors",
        "//adjudicator:programs",
        "//adjudicator/certifier:__subpackages__",
        "//adjudicator/engine:__subpackages__",
        "//adjudicator/forced:__subpackages__",
        "//adjudicator/games:__subpackages__",
        "//adjudicator/prover:__subpackages__",
        "//adjudicator/rules:__subpackages__",
    ],
)
