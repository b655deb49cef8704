adit_layer(jsonl
    SOURCES hash_line.cpp hash_stream.cpp input.cpp json_line.cpp json_members.cpp verify_line.cpp verify_stream.cpp
    USES adit_judge Boost::json)
