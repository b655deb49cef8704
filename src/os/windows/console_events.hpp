#pragma once

#include <functional>

namespace adit::os {

/// From now on Ctrl-C, Ctrl-Break, closing the window and a shutdown call `action`, on a new thread each, and do not
/// end the process. After the last two, Windows ends it as soon as `action` returns, or some seconds later.
void on_console_event(std::function<void()> action);

/// Whether one of them has come.
bool has_had_console_event();

}  // namespace adit::os
