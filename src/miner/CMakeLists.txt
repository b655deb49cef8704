adit_layer(miner
    SOURCES cards.cpp context.cpp ledger.cpp log.cpp log_writer.cpp readings.cpp recovery.cpp rig.cpp session.cpp
            catalogue.cpp devices.cpp reboot.cpp records.cpp roster.cpp trial.cpp
            builds.cpp clocks.cpp keys.cpp table.cpp
    USES adit_engine adit_gpu adit_pool)
