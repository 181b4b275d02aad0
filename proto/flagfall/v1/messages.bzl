"""The targets for one .proto file."""

load("@rules_cc//cc:defs.bzl", "cc_library")

def messages(name, imports = []):
    """Declares NAME_cc_proto for NAME.proto.

    cc_proto_library would need flags on the command line of whoever depends on Flagfall.
    """
    source = name + ".proto"
    native.genrule(
        name = name + "_generated",
        srcs = [source] + [each + ".proto" for each in imports],
        outs = [name + ".pb.cc", name + ".pb.h"],
        cmd = ("source=$(location %s) && $(location //third_party:protoc) " % source +
               "-I ./$${source%proto/flagfall/*} --cpp_out=$(RULEDIR)/../../.. ./$$source"),
        tools = ["//third_party:protoc"],
    )
    cc_library(
        name = name + "_cc_proto",
        srcs = [name + ".pb.cc"],
        hdrs = [name + ".pb.h"],
        copts = ["-std=c++20"],
        linkstatic = True,
        deps = ["//third_party:protobuf"] + [each + "_cc_proto" for each in imports],
    )
