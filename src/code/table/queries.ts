import type { Grammar } from '../../syntax/grammars.js';

// Each pattern captures a node as its kind, and mostly a @name in it. @owner says whose member it is, where the
// nesting does not. @scope is a nameless function, @key a property of any object, and @flag a call that declares one.

const JAVASCRIPT = `
  (class_declaration name: (_) @name) @type
  (class name: (_) @name) @type
  (function_declaration name: (_) @name) @function
  (generator_function_declaration name: (_) @name) @function
  (method_definition name: (_) @name) @function
  (variable_declarator name: (identifier) @name) @value
  (pair key: (_) @name) @key
  (shorthand_property_identifier) @name @key
  (assignment_expression left: (member_expression object: (_) @owner property: (_) @name)) @value
  (export_specifier (identifier) @name) @value
  (namespace_export (identifier) @name) @value
  (shorthand_property_identifier_pattern) @name @value
  [(arrow_function) (function_expression)] @scope
  [(string) (template_string)] @string
  (comment) @comment`;

const TYPESCRIPT = `${JAVASCRIPT}
  (abstract_class_declaration name: (_) @name) @type
  (interface_declaration name: (_) @name) @type
  (type_alias_declaration name: (_) @name) @value
  (enum_declaration name: (_) @name) @value
  (enum_body name: (_) @name @key)
  (enum_assignment name: (_) @name) @key
  (internal_module name: (_) @name) @key
  (function_signature name: (_) @name) @function
  (method_signature name: (_) @name) @function
  (abstract_method_signature name: (_) @name) @function
  (property_signature name: (_) @name) @value
  (public_field_definition name: (_) @name) @value
  (required_parameter (accessibility_modifier) pattern: (_) @name) @key`;

export const QUERIES: Partial<Record<Grammar, string>> = {
  javascript: `${JAVASCRIPT} (field_definition property: (_) @name) @value`,
  typescript: TYPESCRIPT,
  tsx: TYPESCRIPT,
  python: `
    (class_definition name: (_) @name) @type
    (function_definition name: (_) @name) @function
    (assignment left: (identifier) @name) @value
    (assignment left: (attribute object: (_) @owner attribute: (_) @name)) @value
    (pattern_list (identifier) @name @value)
    (pattern_list (attribute object: (_) @owner attribute: (_) @name) @value)
    [(import_statement) (import_from_statement)] @import
    (decorator) @decorator
    (string) @string
    (comment) @comment`,
  go: `
    (type_spec name: (_) @name) @type
    (type_alias name: (_) @name) @value
    (function_declaration name: (_) @name) @function
    (method_declaration receiver: (parameter_list (parameter_declaration type: (_) @owner)) name: (_) @name) @function
    (method_elem name: (_) @name) @function
    (field_declaration name: (_) @name) @value
    (const_spec name: (_) @name) @value
    (var_spec name: (_) @name) @value
    (call_expression function: (selector_expression field: (_) @_method)
      (#match? @_method "^(Bool|Count|Duration|Float64|U?[iI]nt(64)?|String)(Slice|Array)?(Var)?P?$")) @flag
    [(interpreted_string_literal) (raw_string_literal)] @string
    (comment) @comment`,
  rust: `
    (struct_item name: (_) @name) @type
    (enum_item name: (_) @name) @type
    (trait_item name: (_) @name) @type
    (impl_item type: (_) @name) @type
    (function_item name: (_) @name) @function
    (function_signature_item name: (_) @name) @function
    (field_declaration name: (_) @name) @value
    (enum_variant name: (_) @name) @value
    (const_item name: (_) @name) @value
    (static_item name: (_) @name) @value
    (type_item name: (_) @name) @value
    (mod_item name: (_) @name) @key
    (macro_definition name: (_) @name) @value
    (attribute_item) @decorator
    (call_expression function: (field_expression field: (_) @_method) (#match? @_method "^(long|(visible_)?alias(es)?)$")) @flag
    (string_literal) @string
    [(line_comment) (block_comment)] @comment`,
  java: `
    (class_declaration name: (_) @name) @type
    (interface_declaration name: (_) @name) @type
    (enum_declaration name: (_) @name) @type
    (record_declaration name: (_) @name) @type
    (method_declaration name: (_) @name) @function
    (variable_declarator name: (_) @name) @value
    (enum_constant name: (_) @name) @value
    (string_literal) @string
    [(line_comment) (block_comment)] @comment`,
};
