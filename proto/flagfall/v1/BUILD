load("@rules_cc//cc:defs.bzl", "cc_proto_library")

package(default_visibility = ["//visibility:public"])

filegroup(
    name = "sources",
    srcs = glob(["*.proto"]),
)

# buildifier: disable=native-proto
proto_library(
    name = "flagfall_proto",
    srcs = ["flagfall.proto"],
)

cc_proto_library(
    name = "flagfall_cc_proto",
    deps = [":flagfall_proto"],
)

# buildifier: disable=native-proto
proto_library(
    name = "audit_proto",
    srcs = ["audit.proto"],
    deps = [":flagfall_proto"],
)

cc_proto_library(
    name = "audit_cc_proto",
    deps = [":audit_proto"],
)
