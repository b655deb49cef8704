// NVRTC's builtins library, of which the mock needs only that it can be opened.
