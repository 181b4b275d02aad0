# The label that release 0.1.0 documented. Unlike alias(), this keeps its output path too.
# buildifier: disable=native-sh-binary
sh_binary(
    name = "flagfall",
    srcs = ["//adjudicator/cli:flagfall"],
    visibility = ["//visibility:public"],
)
