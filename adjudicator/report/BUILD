load("//third_party:cc.bzl", "flagfall_library")

genrule(
    name = "embed_page",
    srcs = glob([
        "page/common/*.css",
        "page/common/*.js",
        "page/report/*.css",
        "page/report/*.js",
    ]) + ["page/report/page.html"],
    outs = ["page_parts.h"],
    cmd = """
        embed() { echo "inline constexpr char $$1[] = R\\"page($$(cat)" && echo ')page";'; }
        {
          echo '#pragma once'
          embed kPageHtml <$(location page/report/page.html)
          printf '%s\\n' $(SRCS) | grep css$$ | xargs cat | embed kPageCss
          esbuild --bundle --minify --preserve-symlinks --target=es2022 --log-level=warning \\
            $(location page/report/main.js) | embed kPageJs
        } >$@
    """,
    visibility = ["//adjudicator:programs"],
)

flagfall_library(
    name = "report",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]) + ["page_parts.h"],
    visibility = [
        "//adjudicator:programs",
        "//adjudicator/audit:__subpackages__",
    ],
    deps = [
        "//adjudicator/board",
        "//adjudicator/engine",
        "//adjudicator/formats:readers",
        "//adjudicator/games",
        "//adjudicator/notation",
        "//adjudicator/protocol",
        "//adjudicator/wording",
        "//proto/flagfall/v1:audit_cc_proto",
        "//third_party:absl",
        "//third_party:protobuf",
        "//third_party:rapidjson",
    ],
)
