sh_test(
    name = "judge_and_help_test",
    srcs = ["judge_and_help_test.sh"],
    args = ["$(location //adjudicator/cli:flagfall)"],
    data = ["//adjudicator/cli:flagfall"],
)
