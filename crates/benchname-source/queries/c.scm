(identifier) @use
; The grammar leaves the body of a macro as text.
(preproc_arg) @use_words

(function_definition) @function
(function_definition
  declarator: [
    (function_declarator declarator: (identifier) @function_name)
    (pointer_declarator declarator: (function_declarator declarator: (identifier) @function_name))
  ]) @function
(function_definition
  declarator: (function_declarator declarator: (identifier) @_name)
  (#any-of? @_name "main")) @entry
(function_definition
  (attribute_specifier (_ (identifier) @_attribute))
  (#any-of? @_attribute "constructor" "destructor")) @unknown
(function_definition
  declarator: [
    (function_declarator parameters: (_ (parameter_declaration) @parameter))
    (pointer_declarator
      declarator: (function_declarator parameters: (_ (parameter_declaration) @parameter)))
  ])

[(compound_statement) (for_statement)] @scope

(for_statement) @loop_endless
(for_statement initializer: (_) @before)
(for_statement condition: (_) @loop_test)
(for_statement update: (_) @loop_update)
(while_statement condition: (_) @loop_test) @loop
(do_statement condition: (_) @loop_test_last) @loop

(if_statement condition: (_) @test) @branch
(if_statement alternative: (_) @else)
(conditional_expression condition: (_) @test alternative: (_) @else) @branch
(binary_expression left: (_) @before @test operator: "&&") @branch
(binary_expression left: (_) @before @test_not operator: "||") @branch
(switch_statement condition: (_) @subject) @switch
(switch_statement
  body: (_ [(case_statement value: (_) @case) @clause (case_statement !value) @else]))
(preproc_if condition: (number_literal) @_never !alternative (#any-of? @_never "0")) @skip
[(preproc_if condition: (_) @test) (preproc_elif condition: (_) @test) (preproc_ifdef)] @branch
[
  (preproc_if alternative: (_) @else)
  (preproc_elif alternative: (_) @else)
  (preproc_ifdef alternative: (_) @else)
]

(break_statement) @break
(continue_statement) @continue
(goto_statement) @jump
(return_statement) @return
(return_statement (_) @value) @return
(call_expression function: (_) @_callee (#any-of? @_callee "abort" "exit" "std::exit")) @stop

(preproc_def name: (_) @declare_file @constant value: (_) @value)
(enumerator name: (_) @declare)
(enumerator name: (_) @constant value: (_) @value)
(declaration declarator: (_) @declare)
(compound_statement
  (declaration
    (storage_class_specifier) @_class
    declarator: (init_declarator declarator: (_) @constant value: (_) @value))
  (#any-of? @_class "static"))
(init_declarator declarator: (_) @assign value: (_) @value)
(assignment_expression left: (_) @assign operator: "=" right: (_) @value)
(assignment_expression left: (_) @update right: (_) @value)
(update_expression argument: (_) @update)
; Its operand is not evaluated.
(sizeof_expression) @unknown
(declaration (storage_class_specifier) @_class declarator: (_) @ambiguous
  (#any-of? @_class "extern"))
(preproc_include path: (_) @load) @reflection_on_undeclared

(call_expression
  function: (_) @_writer
  arguments: (_ . (identifier) @assign)
  (#any-of? @_writer "snprintf" "sprintf" "std::snprintf" "std::sprintf" "strcpy")) @value
; The size of the buffer that is being filled does not depend on its content.
(call_expression
  function: (_) @_writer
  arguments: (_
    . (identifier)
    . (sizeof_expression [(identifier) @not_variable (parenthesized_expression (identifier) @not_variable)]))
  (#any-of? @_writer "snprintf" "std::snprintf"))
(call_expression
  function: (identifier) @_writer
  arguments: (_ . (identifier) @append . (_) @value)
  (#any-of? @_writer "strcat"))

(call_expression function: (_) @callee) @call
(expression_statement (call_expression) @statement)
; A word that is a whole statement is a macro from a header.
(expression_statement (identifier) @call @statement)
(call_expression
  function: (identifier) @_callee
  (#any-of? @_callee
    "clock" "clock_gettime" "gettimeofday" "now" "omp_get_wtime" "tic" "timespec_get" "toc")) @clock
