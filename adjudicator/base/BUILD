load("//third_party:cc.bzl", "flagfall_library")

# What the chess code may use: these do no I/O.
LIMITS = [
    "input_limits.h",
    "memory_pool.h",
    "memory_share.h",
    "search_limits.h",
]

flagfall_library(
    name = "base",
    srcs = glob(
        ["*.cc"],
        exclude = ["memory_share.cc"],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = LIMITS,
    ),
    visibility = [
        "//adjudicator:front_ends",
        "//adjudicator:programs",
        "//adjudicator/formats:__subpackages__",
    ],
    deps = [
        ":limits",
        "@system//:absl",
    ],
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
