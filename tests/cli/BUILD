load("//third_party:cc.bzl", "flagfall_test")

sh_test(
    name = "judge_and_help_test",
    srcs = ["judge_and_help_test.sh"],
    args = ["$(location //adjudicator/cli:flagfall)"],
    data = ["//adjudicator/cli:flagfall"],
)

flagfall_test(
    name = "one_judge_test",
    srcs = ["one_judge_test.cc"],
    data = ["//adjudicator/cli:flagfall"],
    tags = ["no_sanitizer"],
    deps = [
        "//adjudicator/base",
        "//adjudicator/board",
        "//adjudicator/notation",
        "//adjudicator/protocol",
        "//proto/flagfall/v1:audit_cc_proto",
        "//proto/flagfall/v1:commands_cc_proto",
        "//tests/support:random_positions",
        "//third_party:absl",
    ],
)
