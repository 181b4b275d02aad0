// The real binary, serving at the other end of two pipes. Messages are written as JSON here,
// whichever encoding carries them.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "adjudicator/base/posix/child_process.h"
#include "adjudicator/daemon/transport/framing.h"
#include "proto/flagfall/v1/flagfall.pb.h"

namespace flagfall {

class Connection {
 public:
  // `launcher` is a command that runs the rest of its arguments.
  explicit Connection(Encoding encoding, const std::vector<std::string>& flags = {},
                      std::vector<std::string> launcher = {});

  std::string Framed(const std::string& json) const;
  void SendBytes(const std::string& bytes);
  void Send(const std::string& json) { SendBytes(Framed(json)); }
  // Nothing at the end of the output.
  std::optional<v1::Response> Receive();
  v1::Response Ask(const std::string& json);
  // Up to the end of the output, by id. Two with one id fail the test.
  std::map<std::string, v1::Response> ReceiveTheRest();
  // Ends the input, and returns the exit status.
  int Finish();

  ChildProcess& process() { return process_; }

 private:
  Encoding encoding_;
  ChildProcess process_;
  std::deque<v1::Response> received_;
  FrameSplitter splitter_;
};

}  // namespace flagfall
