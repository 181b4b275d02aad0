#include "tests/daemon/connection.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <array>

#include "adjudicator/protocol/codec.h"

namespace flagfall {

Connection::Connection(Encoding encoding, const std::vector<std::string>& flags,
                       std::vector<std::string> launcher)
    : encoding_(encoding), splitter_(encoding, [this](Frame frame) {
        EXPECT_EQ(Decode(encoding_, frame.bytes, received_.emplace_back()), absl::OkStatus());
      }) {
  launcher.insert(launcher.end(), {"adjudicator/cli/flagfall", "serve"});
  if (encoding == Encoding::kJson) launcher.emplace_back("--json");
  launcher.insert(launcher.end(), flags.begin(), flags.end());
  EXPECT_EQ(process_.Start(launcher), absl::OkStatus());
}

std::string Connection::Framed(const std::string& json) const {
  if (encoding_ == Encoding::kJson) return json + '\n';
  v1::Request request;
  EXPECT_EQ(Decode(Encoding::kJson, json, request), absl::OkStatus());
  std::string frame;
  Encode(encoding_, request, frame);
  return frame;
}

void Connection::SendBytes(const std::string& bytes) {
  EXPECT_EQ(WriteAll(process_.input().get(), bytes), absl::OkStatus());
}

std::optional<v1::Response> Connection::Receive() {
  while (received_.empty()) {
    std::array<char, 4096> buffer{};
    const ssize_t size = read(process_.output().get(), buffer.data(), buffer.size());
    if (size <= 0) {
      EXPECT_EQ(splitter_.Finish(), absl::OkStatus());
      return std::nullopt;
    }
    EXPECT_EQ(splitter_.Feed({buffer.data(), static_cast<size_t>(size)}), absl::OkStatus());
  }
  v1::Response response = std::move(received_.front());
  received_.pop_front();
  return response;
}

v1::Response Connection::Ask(const std::string& json) {
  Send(json);
  return Receive().value();
}

int Connection::Finish() {
  process_.input().Reset();
  return process_.Wait();
}

std::map<std::string, v1::Response> Connection::ReceiveTheRest() {
  std::map<std::string, v1::Response> responses;
  while (const std::optional<v1::Response> response = Receive()) {
    EXPECT_TRUE(responses.emplace(response->id(), *response).second) << response->id();
  }
  return responses;
}

}  // namespace flagfall
