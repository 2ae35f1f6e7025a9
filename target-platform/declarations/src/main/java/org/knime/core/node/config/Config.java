package org.knime.core.node.config;

import org.knime.core.node.config.base.ConfigBase;

public abstract class Config extends ConfigBase implements ConfigRO, ConfigWO {
    protected Config(String a) {
        super(a);
    }
}
