load("//third_party:cc.bzl", "flagfall_library")

package(default_visibility = ["//adjudicator:above_daemon"])

flagfall_library(
    name = "convert",
    srcs = ["convert.cc"],
    hdrs = ["convert.h"],
    deps = [
        "//adjudicator/board",
        "//adjudicator/material",
        "//adjudicator/notation",
        "//adjudicator/prover",
        "//adjudicator/rules",
        "//proto/flagfall/v1:flagfall_cc_proto",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

flagfall_library(
    name = "descriptor",
    srcs = ["descriptor.cc"],
    hdrs = ["descriptor.h"],
    deps = ["@system//:absl"],
)

flagfall_library(
    name = "wire",
    srcs = [
        "codec.cc",
        "framing.cc",
        "id_finder.cc",
    ],
    hdrs = [
        "codec.h",
        "encoding.h",
        "framing.h",
        "id_finder.h",
    ],
    deps = [
        ":descriptor",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

flagfall_library(
    name = "daemon",
    srcs = [
        "front_desk.cc",
        "outbox.cc",
        "responder.cc",
        "ruling_log.cc",
        "search_lanes.cc",
        "server.cc",
        "statistics.cc",
    ],
    hdrs = [
        "eager_poller.h",
        "front_desk.h",
        "options.h",
        "outbox.h",
        "responder.h",
        "ruling_log.h",
        "search_lanes.h",
        "server.h",
        "statistics.h",
    ],
    linkopts = ["-pthread"],
    deps = [
        ":convert",
        ":wire",
        "//adjudicator:version",
        "//adjudicator/notation",
        "//adjudicator/prover",
        "//adjudicator/rules",
        "@system//:absl",
    ],
)
