load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "protocol",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//adjudicator:front_ends",
        "//adjudicator:programs",
        "//adjudicator/report:__subpackages__",
    ],
    deps = [
        "//adjudicator:version",
        "//adjudicator/base:limits",
        "//adjudicator/base:status",
        "//adjudicator/engine",
        "//adjudicator/notation",
        "//adjudicator/rules",
        "//proto/flagfall/v1:flagfall_cc_proto",
        "//third_party:absl",
        "//third_party:protobuf",
        "//third_party:rapidjson",
    ],
)
