# Built only on request: bazel build //tools/package

filegroup(
    name = "package",
    srcs = [
        ":deb",
        ":static",
        ":tarball",
    ],
    tags = ["manual"],
)

genrule(
    name = "static",
    srcs = ["//adjudicator/cli:flagfall"],
    outs = ["flagfall"],
    cmd = "install -s -m 755 $< $@",
    executable = True,
    tags = ["manual"],
)

[genrule(
    name = name,
    srcs = [
        "//:manual",
        "//proto/flagfall/v1:sources",
        "//adjudicator/capi:flagfall.h",
        "//adjudicator/capi:libflagfall.so",
        "//adjudicator/cli:flagfall",
        "lintian-overrides",
    ],
    outs = [out],
    cmd = "$(location pack) $(location //adjudicator/cli:flagfall) linux-$$(uname -m) $(location //adjudicator/cli:flagfall) $(location //adjudicator/capi:libflagfall.so) $@",
    tags = ["manual"],
    tools = [
        "licenses",
        "pack",
        "stage",
    ],
) for name, out in [
    ("tarball", "flagfall.tar.gz"),
    ("deb", "flagfall.deb"),
]]
