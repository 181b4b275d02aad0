load("//third_party:cc.bzl", "flagfall_library")

# The checker may not use the project's chess code, whose packages are not visible from here. Nor
# may the project use the checker's: only the tests can see :parts.
flagfall_library(
    name = "verifier",
    hdrs = [
        "given.h",
        "meter.h",
        "verifier.h",
    ],
    visibility = [
        "//adjudicator:programs",
        "//adjudicator/engine:__subpackages__",
    ],
    deps = [":parts"],
)

flagfall_library(
    name = "parts",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//tests/verifier:__pkg__"],
    deps = [
        "//adjudicator/base:status",
        "//proto/flagfall/v1:flagfall_cc_proto",
        "//third_party:absl",
    ],
)
