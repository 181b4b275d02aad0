load("//third_party:cc.bzl", "flagfall_library")

genrule(
    name = "embed_report",
    srcs = glob([
        "common/*.css",
        "common/*.js",
        "report/*.css",
        "report/*.js",
    ]) + ["report/page.html"],
    outs = ["page_parts.h"],
    cmd = """
        embed() {
          echo "inline constexpr char $$1[] = R\\"page($$(printf '%s\\n' $(SRCS) | grep $$2 | xargs cat)"
          echo ')page";'
        }
        { echo '#pragma once'; embed kPageHtml html$$; embed kPageCss css$$; embed kPageJs js$$; } >$@
    """,
)

flagfall_library(
    name = "page_parts",
    hdrs = ["page_parts.h"],
    visibility = ["//adjudicator/audit:__subpackages__"],
)

flagfall_library(
    name = "page_json",
    srcs = ["page_json.cc"],
    hdrs = ["page_json.h"],
    visibility = ["//adjudicator/audit:__subpackages__"],
    deps = [
        "//adjudicator/board",
        "//adjudicator/engine",
        "//adjudicator/notation",
        "//proto/flagfall/v1:flagfall_cc_proto",
        "@system//:absl",
        "@system//:rapidjson",
    ],
)

# tools/wasm compiles this target and all that it depends on.
flagfall_library(
    name = "exports",
    srcs = ["exports.cc"],
    hdrs = ["exports.h"],
    visibility = ["//tests/web:__pkg__"],
    deps = [
        ":page_json",
        "//adjudicator/audit:judge",
        "//adjudicator/audit:report",
        "//adjudicator/capi",
        "//adjudicator/engine",
        "//adjudicator/formats/pasted",
        "//adjudicator/notation",
        "@system//:absl",
    ],
)
