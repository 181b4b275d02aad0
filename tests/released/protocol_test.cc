// The .proto files lose nothing but fields whose numbers they reserve. Each release's folder holds
// them as `protoc -o` writes them.
#include <google/protobuf/descriptor.h>
#include <google/protobuf/descriptor.pb.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <string>
#include <vector>

#include "proto/flagfall/v1/audit.pb.h"
#include "proto/flagfall/v1/bench.pb.h"
#include "proto/flagfall/v1/commands.pb.h"
#include "proto/flagfall/v1/library.pb.h"
#include "proto/flagfall/v1/shadow.pb.h"

namespace flagfall {
namespace {

namespace protobuf = google::protobuf;

// Describes each thing that `before` has, and `now` lacks or has changed.
class Losses {
 public:
  Losses(const protobuf::FileDescriptorProto& before, const protobuf::FileDescriptor& file) {
    protobuf::FileDescriptorProto now;
    file.CopyTo(&now);
    file.CopyJsonNameTo(&now);
    // Options may be added.
    protobuf::FileOptions kept = now.options();
    kept.MergeFrom(before.options());
    if (kept.DebugString() != now.options().DebugString()) found.emplace_back("options");
    Compare(before.message_type(), now.message_type());
    Compare(before.enum_type(), now.enum_type());
  }

  std::vector<std::string> found;

 private:
  template <typename Part>
  void Compare(const protobuf::RepeatedPtrField<Part>& before,
               const protobuf::RepeatedPtrField<Part>& now) {
    for (const Part& old : before) {
      const auto same = std::find_if(now.begin(), now.end(),
                                     [&](const Part& part) { return part.name() == old.name(); });
      if (same == now.end()) {
        found.push_back(old.name());
      } else {
        CompareOne(old, *same);
      }
    }
  }

  void CompareOne(const protobuf::DescriptorProto& before, const protobuf::DescriptorProto& now) {
    protobuf::RepeatedPtrField<protobuf::FieldDescriptorProto> in_use;
    for (const protobuf::FieldDescriptorProto& field : before.field()) {
      const auto reserves = [&](const auto& range) {
        return range.start() <= field.number() && field.number() < range.end();
      };
      if (std::ranges::none_of(now.reserved_range(), reserves)) *in_use.Add() = field;
    }
    Compare(in_use, now.field());
    Compare(before.nested_type(), now.nested_type());
    Compare(before.enum_type(), now.enum_type());
  }
  void CompareOne(const protobuf::EnumDescriptorProto& before,
                  const protobuf::EnumDescriptorProto& now) {
    Compare(before.value(), now.value());
  }
  void CompareOne(const protobuf::EnumValueDescriptorProto& before,
                  const protobuf::EnumValueDescriptorProto& now) {
    if (before.number() != now.number()) found.push_back(before.name());
  }
  void CompareOne(protobuf::FieldDescriptorProto before,
                  const protobuf::FieldDescriptorProto& now) {
    // A field may become optional, which gives it a oneof of its own and moves those after it.
    if (now.proto3_optional()) {
      before.set_proto3_optional(true);
      before.set_oneof_index(now.oneof_index());
    }
    if (before.DebugString() != now.DebugString()) found.push_back(before.name());
  }
};

TEST(ReleasedProtocol, KeepsEveryMessageFieldAndValue) {
  // A file is linked in only if something of it is used.
  std::map<std::string, const protobuf::FileDescriptor*> today;
  for (const protobuf::Descriptor* message :
       {v1::Request::descriptor(), v1::Finding::descriptor(), v1::Benchmark::descriptor(),
        v1::Rulings::descriptor(), v1::LibraryOptions::descriptor(),
        v1::ShadowReport::descriptor()}) {
    today[std::string(message->file()->name())] = message->file();
  }
  int files = 0;
  for (const auto& release : std::filesystem::directory_iterator("tests/released")) {
    std::ifstream bytes(release.path() / "protocol.desc", std::ios::binary);
    if (!bytes) continue;
    protobuf::FileDescriptorSet released;
    ASSERT_TRUE(released.ParseFromIstream(&bytes));
    for (const protobuf::FileDescriptorProto& before : released.file()) {
      const protobuf::FileDescriptor* now = today[before.name()];
      ASSERT_NE(now, nullptr) << before.name();
      EXPECT_EQ(Losses(before, *now).found, std::vector<std::string>()) << release.path();
      ++files;
    }
  }
  EXPECT_GE(files, 2);
}

TEST(ReleasedProtocol, NoticesARenumberedOrRemovedField) {
  const protobuf::FileDescriptor& file = *v1::Request::descriptor()->file();
  protobuf::FileDescriptorProto before;
  file.CopyTo(&before);
  file.CopyJsonNameTo(&before);
  before.mutable_message_type(0)->mutable_field(0)->set_number(99);
  before.mutable_message_type(0)->add_field()->set_name("gone");
  EXPECT_EQ(Losses(before, file).found, (std::vector<std::string>{"id", "gone"}));
}

}  // namespace
}  // namespace flagfall
