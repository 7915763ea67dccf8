DB_PUSH_CONSTANTS Clear { ${prefix}vec4 value; };
DB_COLOR(${number}, ${prefix}vec4, color);

void main() {
    color = value;
}
