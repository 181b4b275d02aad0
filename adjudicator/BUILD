load("//third_party:cc.bzl", "flagfall_library")

# None of them may use another.
package_group(
    name = "front_ends",
    packages = [
        "//adjudicator/audit/...",
        "//adjudicator/capi/...",
        "//adjudicator/check/...",
        "//adjudicator/daemon/...",
        "//adjudicator/shadow/...",
    ],
)

# What puts the front ends together.
package_group(
    name = "programs",
    packages = [
        "//",
        "//adjudicator/cli/...",
        "//adjudicator/web/...",
        "//tests/...",
        "//tools/...",
    ],
)

flagfall_library(
    name = "version",
    hdrs = ["version.h"],
    visibility = ["//visibility:public"],
)
