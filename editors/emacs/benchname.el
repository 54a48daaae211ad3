;;; benchname.el --- Check the benchmark names of stdlib  -*- lexical-binding: t; -*-

;; Version: 0.2.0
;; Package-Requires: ((emacs "29.1"))
;; Keywords: languages, tools
;; SPDX-License-Identifier: Apache-2.0

;;; Commentary:

;; Three ways to use the benchname program.  Call one in your init file:
;;
;; - `benchname-setup-lsp-mode' runs the server beside a language's own.
;; - `benchname-setup-eglot' makes it Eglot's server.  Eglot runs one a buffer.
;; - `benchname-setup-flymake' shows the mistakes with no server, so that Eglot
;;   can keep the language's own.  `benchname-fix-buffer' then fixes them.
;;
;; `benchname-run' runs the benchmark at point, as lsp-mode's lenses do.

;;; Code:

(require 'compile)
(require 'flymake)

(defvar eglot-server-programs)
(defvar lsp--cur-workspace)
(declare-function lsp-get "ext:lsp-protocol")
(declare-function lsp-register-client "ext:lsp-mode")
(declare-function lsp-stdio-connection "ext:lsp-mode")
(declare-function make-lsp-client "ext:lsp-mode")

(defgroup benchname nil
  "Check the benchmark names of stdlib."
  :group 'tools)

(defcustom benchname-program "benchname"
  "The benchname program: a command on variable `exec-path', or a file name."
  :type 'string
  :risky t)

(defcustom benchname-modes
  '( js-mode js-ts-mode js2-mode c-mode c-ts-mode c++-mode c++-ts-mode
     fortran-mode f90-mode python-mode python-ts-mode
     julia-mode julia-ts-mode ess-r-mode)
  "The major modes of the languages that benchmarks are written in."
  :type '(repeat symbol))

(defconst benchname--json-modes '(js-json-mode json-ts-mode json-mode)
  "The modes of a package.json, which shows the findings of its package.")

(defun benchname--server-command (&rest _)
  "Return the command line of the server."
  (list benchname-program "server"))

;;;; Running benchmarks

(defun benchname--compile (arguments)
  "Save, and run benchname with ARGUMENTS in a compilation buffer.
The next compilation ends the run, with no question."
  (when buffer-file-name
    (save-buffer))
  ;; `compile' offers to save the other buffers.  The next `M-x compile' keeps
  ;; its own command.
  (let ((compile-command nil)
        (compilation-always-kill t))
    (compile (mapconcat #'shell-quote-argument (cons benchname-program arguments) " ")))
  (message "%s" (substitute-command-keys "Running benchmarks: \\[kill-compilation] cancels")))

;;;###autoload
(defun benchname-run (&optional against-head)
  "Run the benchmark on this line, and its counterparts in other languages.
With a prefix argument, or if AGAINST-HEAD is non-nil, compare with git's HEAD."
  (interactive "P")
  (unless buffer-file-name
    (user-error "This buffer has no file to run"))
  (let ((default-directory (file-name-directory buffer-file-name)))
    (benchname--compile
     `("run" ,(format "./%s:%d" (file-name-nondirectory buffer-file-name) (line-number-at-pos nil t))
       ,@(and against-head '("--against" "HEAD"))))))

;;;; lsp-mode

(defun benchname--run-lens (command)
  "Carry out COMMAND, which belongs to a lens."
  (let* ((argument (elt (lsp-get command :arguments) 0))
         (default-directory (concat (file-remote-p default-directory)
                                    (file-name-as-directory (lsp-get argument :cwd)))))
    (benchname--compile (append (lsp-get argument :args) nil))))

(defun benchname--with-every-server (function &rest arguments)
  "Call FUNCTION with ARGUMENTS for all of this buffer's lsp-mode servers."
  (let ((lsp--cur-workspace nil))
    (apply function arguments)))

(defun benchname--is-served (file &rest _)
  "Return non-nil if the server has a use for this buffer, which visits FILE."
  (or (memq major-mode benchname-modes)
      (equal (file-name-nondirectory file) "package.json")))

;;;###autoload
(defun benchname-setup-lsp-mode ()
  "Have lsp-mode run benchname beside the server of each language."
  ;; lsp-mode gives Flymake only the diagnostics of the server that spoke last,
  ;; so ours and those of the language's own server would hide each other.
  (advice-add 'lsp-diagnostics--flymake-update-diagnostics
              :around #'benchname--with-every-server)
  (with-eval-after-load 'lsp-mode
    (lsp-register-client
     (make-lsp-client
      :server-id 'benchname
      :add-on? t
      :activation-fn #'benchname--is-served
      :custom-capabilities '((experimental (commands (commands . ["benchname.run"]))))
      :action-handlers (let ((handlers (make-hash-table :test #'equal)))
                         (puthash "benchname.run" #'benchname--run-lens handlers)
                         handlers)
      :new-connection (lsp-stdio-connection #'benchname--server-command)))))

;;;; Eglot

;;;###autoload
(defun benchname-setup-eglot (&optional modes)
  "Make benchname Eglot's server in MODES, in place of any other.
MODES is a list of major modes, by default `benchname-modes' and JSON's."
  (with-eval-after-load 'eglot
    (add-to-list 'eglot-server-programs
                 (cons (or modes (append benchname-modes benchname--json-modes))
                       #'benchname--server-command))))

;;;; Flymake

(defvar-local benchname--process nil
  "The latest check of this buffer.")

(defvar-local benchname--typed nil
  "A marker after the last character that was typed.")

(defvar-local benchname--shown nil
  "The diagnostics that were last reported.")

(defun benchname--note-key ()
  "Remember where the user is typing."
  (setq benchname--typed (move-marker (or benchname--typed (make-marker)) (point))))

(defun benchname--has-to-wait (diagnostic)
  "Return non-nil if DIAGNOSTIC is new, and on the line that is being typed."
  (and (buffer-modified-p)
       benchname--typed
       (= benchname--typed (point))
       (<= (pos-bol) (flymake-diagnostic-beg diagnostic) (pos-eol))
       (not (member (flymake-diagnostic-text diagnostic)
                    (mapcar #'flymake-diagnostic-text benchname--shown)))))

(defun benchname--check-arguments (&rest more)
  "Return the arguments that check this buffer's text, and then MORE."
  (unless buffer-file-name
    (user-error "This buffer has no file, so its package is not known"))
  `("check" ,(concat "--stdin-filename=" (file-local-name buffer-file-name)) ,@more))

(defun benchname--find-program ()
  "Return the file of `benchname-program', on the host of this buffer."
  (or (executable-find benchname-program t)
      (user-error "Cannot find `%s': install it, or set `benchname-program'"
                  benchname-program)))

(defun benchname--position (line column)
  "Return the position of LINE and COLUMN, which count characters from 1."
  (save-excursion
    (goto-char (point-min))
    (forward-line (1- line))
    (min (+ (point) column -1) (point-max))))

(defun benchname--diagnostic (json)
  "Return the Flymake diagnostic for JSON, a finding in this buffer."
  (let-alist (json-parse-string json :object-type 'alist)
    (save-restriction
      (widen)
      (flymake-make-diagnostic
       (current-buffer)
       (benchname--position .line .column)
       (benchname--position .end_line .end_column)
       (pcase .severity ("error" :error) ("warning" :warning) (_ :note))
       (format "%s [%s]" .message .rule)))))

(defun benchname--report (process report)
  "Give what the finished PROCESS found in this buffer to REPORT."
  (let* ((output (with-current-buffer (process-buffer process) (buffer-string)))
         ;; The summary and the errors are on stderr, which is mixed in.
         (lines (seq-group-by (lambda (line) (string-prefix-p "{" line))
                              (split-string output "\n" t))))
    (setq benchname--shown
          (seq-remove #'benchname--has-to-wait
                      (mapcar #'benchname--diagnostic (alist-get t lines))))
    (if (and (eq (process-status process) 'exit) (< (process-exit-status process) 2))
        (funcall report benchname--shown)
      ;; A panic would turn the backend off, even once the cause is mended.
      (funcall report (cons (flymake-make-diagnostic
                             (current-buffer) (point-min) (1+ (point-min))
                             :warning (mapconcat #'identity (alist-get nil lines) "\n"))
                            benchname--shown)))))

(defun benchname-flymake (report &rest _)
  "Check the benchmark names of this buffer, and give the findings to REPORT.
This is a backend for `flymake-diagnostic-functions'."
  (let ((source (current-buffer))
        (previous benchname--process)
        (command (cons (benchname--find-program)
                       (benchname--check-arguments "--format=json"))))
    (setq benchname--process
          (make-process
           :name "benchname" :command command :buffer (generate-new-buffer " *benchname*")
           :connection-type 'pipe :coding 'utf-8-unix :noquery t :file-handler t
           :sentinel
           (lambda (process _event)
             (unless (process-live-p process)
               (unwind-protect
                   (when (buffer-live-p source)
                     (with-current-buffer source
                       (when (eq process benchname--process)
                         (benchname--report process report))))
                 (kill-buffer (process-buffer process)))))))
    (when (process-live-p previous)
      (delete-process previous))
    ;; With bad settings the program ends before it has read its input.
    (ignore-errors
      (save-restriction
        (widen)
        (process-send-region benchname--process (point-min) (point-max)))
      (process-send-eof benchname--process))))

(defun benchname--add-backend ()
  "Add `benchname-flymake' to this buffer, if it may hold a benchmark."
  (when (and buffer-file-name
             (apply #'derived-mode-p benchname-modes)
             (string-match-p "/benchmarks?/\\|/bench[^/]*\\'" buffer-file-name))
    (add-hook 'flymake-diagnostic-functions #'benchname-flymake nil t)
    (add-hook 'post-self-insert-hook #'benchname--note-key 90 t)
    (if flymake-mode (flymake-start t) (flymake-mode))))

;;;###autoload
(defun benchname-setup-flymake ()
  "Have Flymake check the names in each benchmark file that is opened."
  (add-hook 'after-change-major-mode-hook #'benchname--add-backend)
  ;; Eglot replaces the backends of a buffer that it takes over.
  (add-hook 'eglot-managed-mode-hook #'benchname--add-backend))

;;;###autoload
(defun benchname-fix-buffer (&optional unsafe)
  "Make the safe fixes to the benchmark names of this buffer.
With a prefix argument, or if UNSAFE is non-nil, make the unsafe ones too."
  (interactive "*P")
  (let ((program (benchname--find-program))
        (arguments (apply #'benchname--check-arguments
                          "--fix" "--format=concise" (and unsafe '("--unsafe-fixes"))))
        (fixed (generate-new-buffer " *benchname*"))
        (input (make-temp-file "benchname"))
        (messages (make-temp-file "benchname"))
        (coding-system-for-read 'utf-8-unix)
        (coding-system-for-write 'utf-8-unix))
    (unwind-protect
        (save-restriction
          (widen)
          (write-region nil nil input nil 'silent)
          (let ((status (apply #'process-file program input (list fixed messages) nil arguments))
                (summary (with-temp-buffer
                           (insert-file-contents messages)
                           (string-trim (buffer-string)))))
            (unless (memq status '(0 1))
              (user-error "%s" summary))
            (replace-buffer-contents fixed)
            (message "%s" summary)))
      (kill-buffer fixed)
      (delete-file input)
      (delete-file messages))))

(provide 'benchname)
;;; benchname.el ends here
