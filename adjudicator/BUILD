load("//third_party:cc.bzl", "flagfall_library")

# The layers, lowest first. A package is visible to the group named after it: the layers above.
LAYERS = [
    "board",
    "notation",
    "material",
    "prover",
    "forced",
    "rules",
    "daemon",
    "archive",
    "audit",
    "check",
]

[package_group(
    name = "above_" + layer,
    packages = ["//adjudicator/%s/..." % above for above in LAYERS[index:]] + [
        "//tests/...",
        "//tools/...",
    ],
) for index, layer in enumerate(LAYERS)]

flagfall_library(
    name = "version",
    hdrs = ["version.h"],
    visibility = ["//visibility:public"],
)
